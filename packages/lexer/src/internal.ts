// For the other packages of this repository. It is no part of the public interface.
export { parseLean } from "./parse.js";
