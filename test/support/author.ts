export const TESTER = { id: 'user:test', name: 'test' };
