/** Bad input or usage. The command line prints its message, with no stack, and exits with 2. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}
