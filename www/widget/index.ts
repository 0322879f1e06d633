// `flowreader/element`: defines `<flow-reader>` for a project that has a bundler.

import { FlowReaderElement } from './element.ts';

export type { FlowReaderElement };

if (!customElements.get('flow-reader')) {
  customElements.define(
    'flow-reader',
    class extends FlowReaderElement {
      protected readonly defaults = { site: '/' };
      protected loadPanel = () => import('./panel.ts');
    },
  );
}
