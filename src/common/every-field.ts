/**
 * An object with one entry for each field of `Shape`, for use after `satisfies`. It ties a list of fields, such as a
 * GraphQL type or a command's options, to the schema that declares them. A field that is added to the schema then fails
 * the build until the list has it, or names it in `LeftOut`.
 *
 * @typeParam LeftOut The fields that the list lacks on purpose.
 * @typeParam Added The entries that it has beyond the schema's.
 */
export type EveryField<Shape, LeftOut extends keyof Shape = never, Added extends string = never> = Record<
  Exclude<keyof Shape, LeftOut> | Added,
  unknown
>;

/** A list of all names in `Name`. It is written as an object because the compiler cannot check that an array is complete. */
export const everyName = <Name extends string>(names: Record<Name, true>): Name[] => Object.keys(names) as Name[];
