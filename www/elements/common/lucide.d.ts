// The bundler puts every icon that comes through the package's index into one chunk. What the
// landing page shows comes by these paths instead, so that it does not load them all.

declare module 'lucide/dist/esm/icons/*' {
  const shape: import('lucide').IconNode;
  export default shape;
}

declare module 'lucide/dist/esm/createElement.mjs' {
  export { createElement as default } from 'lucide';
}
