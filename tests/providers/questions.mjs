// Questions about the sample report, and scripts that answer them.

export const WEIR = 'Why did the removal of Corran Weir run over budget?';
/** Its answer is only in a picture. */
export const EELS = 'How many eels were counted at Sedge Mill?';

export const chromium = (call) => `The silt held chromium ${call.cite('chromium')}.`;
/** OCR reads the board's own number, so this is one that only its picture could hold. */
export const eels = (call) => `The board shows 5203 eels ${call.cite('display board')}.`;
export const codes = ({ warnings }) => warnings.map(({ code }) => code);
