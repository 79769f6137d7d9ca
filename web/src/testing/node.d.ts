// The part of Node that tests use. Its full types would also declare its globals to the page's code.

declare module "node:test" {
  interface Context {
    mock: { timers: { enable(options?: { apis: string[] }): void; tick(ms: number): void } };
    after(cleanUp: () => unknown): void;
  }
  export function test(name: string, run: (t: Context) => void | Promise<void>): void;
}

declare module "node:assert/strict" {
  interface Assert {
    ok(value: unknown, message?: string): asserts value;
    equal<T>(actual: T, expected: T, message?: string): void;
    notEqual<T>(actual: T, expected: T, message?: string): void;
    deepEqual<T>(actual: T, expected: T, message?: string): void;
    match(actual: string, expected: RegExp, message?: string): void;
    throws(run: () => unknown, expected?: RegExp): void;
    rejects(run: Promise<unknown>, expected?: RegExp): Promise<void>;
  }
  const assert: Assert;
  export default assert;
}
