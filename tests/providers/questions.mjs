// Questions about the sample report, and scripts that answer them.

export const WEIR = 'Why did the removal of Corran Weir run over budget?';
/** Its answer is only in a picture. */
export const EELS = 'How many eels were counted at Sedge Mill?';

export const chromium = (call) => `The silt held chromium ${call.cite('chromium')}.`;
export const eels = (call) => `The board shows 4817 eels ${call.cite('display board')}.`;
export const codes = ({ warnings }) => warnings.map(({ code }) => code);
