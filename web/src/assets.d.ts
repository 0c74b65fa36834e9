// What esbuild makes of the imports that are not TypeScript.
declare module "*.css";
declare module "*.svg" {
  const markup: string;
  export default markup;
}
declare module "go:wasm_exec";
