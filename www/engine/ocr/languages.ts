// The languages that OCR can be asked for, by their codes in tessdata.

export const OCR_LANGUAGES = ['eng', 'chi_sim', 'chi_tra', 'fra', 'deu', 'jpn', 'kor', 'spa'];

/** One model reads them all but Korean, so that is the only choice to make. */
export const OCR_CHOICES = {
  eng: 'Latin letters, Chinese and Japanese',
  kor: 'Those, and Korean',
};

export function ocrChoice(language: string): keyof typeof OCR_CHOICES {
  return language === 'kor' ? 'kor' : 'eng';
}

/** The files that reading scans in this language takes. */
export function ocrFiles(language: string): string[] {
  return ['ocr/models.bin', ...(ocrChoice(language) === 'kor' ? ['ocr/kor.traineddata'] : [])];
}

/** The one that suits the browser's language. */
export function defaultOcrLanguage(): string {
  return /^ko\b/.test(navigator.language) ? 'kor' : 'eng';
}
