const ENDS_IN_UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** A UUID is the same in either letter case; other values are not. */
export const lowerCaseUuid = (value: string): string =>
  value.length < 36 ? value : value.replace(ENDS_IN_UUID, (uuid) => uuid.toLowerCase());
