import { fileURLToPath } from 'node:url';

const font = (family, weight) =>
  fileURLToPath(
    import.meta.resolve(`@fontsource/${family}/files/${family}-latin-${weight}-normal.woff`),
  );

export const FONTS = {
  serif: font('source-serif-4', 400),
  serifBold: font('source-serif-4', 600),
  sans: font('instrument-sans', 400),
  sansBold: font('instrument-sans', 600),
};

export const COLOR = {
  ink: '#1d2a2e',
  muted: '#5d6b6e',
  rule: '#cfd8d6',
  wash: '#eef4f1',
  deep: '#0e3b43',
  river: '#1b7a80',
  shallow: '#8cc5bf',
  reed: '#b9cf9a',
  clay: '#c8643c',
  sand: '#f4ead5',
};

/** In points. */
export const PAGE = { width: 595, height: 770, left: 58, right: 537, top: 84, bottom: 706 };
export const MEASURE = PAGE.right - PAGE.left;
