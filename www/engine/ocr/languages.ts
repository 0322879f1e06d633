// The languages that OCR can read. The build copies each one's data to the site.

/** Their names, by Tesseract's codes. */
export const OCR_LANGUAGES: Readonly<Record<string, string>> = {
  eng: 'English',
  chi_sim: 'Chinese (simplified)',
  chi_tra: 'Chinese (traditional)',
  fra: 'French',
  deu: 'German',
  jpn: 'Japanese',
  kor: 'Korean',
  spa: 'Spanish',
};

const BY_LOCALE: Readonly<Record<string, string>> = {
  Hans: 'chi_sim',
  Hant: 'chi_tra',
  fr: 'fra',
  de: 'deu',
  ja: 'jpn',
  ko: 'kor',
  es: 'spa',
};

/** The browser's language, if OCR has it. */
export function defaultOcrLanguage(): string {
  try {
    const { language, script = '' } = new Intl.Locale(navigator.language).maximize();
    return BY_LOCALE[language] ?? BY_LOCALE[script] ?? 'eng';
  } catch {
    return 'eng';
  }
}
