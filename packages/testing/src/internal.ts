// The command `test-hook`, for the binary. It is no part of the public interface, and may change in any release.
export { help, run } from "./hooks/command.js";
