// The text of a file that a person typed, however their editor saved it. It follows the command
// line's reader, deckfold_domain/typed_text.py.

const MAX_BYTES = 512 * 1024;
const SAVE_AS_TEXT = "Save it as plain text or CSV.";
const OTHER_FORMATS = {
  "PK\x03\x04": "a spreadsheet, a document or an archive (.xlsx, .ods, .docx, .zip)",
  "\xd0\xcf\x11\xe0": "a spreadsheet or a document (.xls, .doc)",
  "{\\rtf": "a rich text document",
  "%PDF-": "a PDF",
  "\x1f\x8b": "compressed",
};
// UTF-32 comes first, because its little-endian mark starts like UTF-16's.
const MARKS = {
  "\xff\xfe\0\0": "UTF-32LE",
  "\0\0\xfe\xff": "UTF-32BE",
  "\xff\xfe": "UTF-16LE",
  "\xfe\xff": "UTF-16BE",
  "\xef\xbb\xbf": "UTF-8",
};
const LINE_END = /\r{0,2}\n|[\r\x85\u2028\u2029]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const BINARY = /[\x00-\x08\x0e-\x1a\x1c-\x1f]/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: Windows' `copy` ends a file with this
const FILE_MARKS = /^\ufeff+|\x1a$/g;

/** @param {File} file */
export async function readText(file) {
  const bytes = new Uint8Array(await file.slice(0, MAX_BYTES).arrayBuffer());
  const format = byStart(bytes, OTHER_FORMATS);
  if (format) throw new Error(`${file.name} is ${format}, not text. ${SAVE_AS_TEXT}`);
  if (file.size > MAX_BYTES) {
    throw new Error(`${file.name} is too large: the limit is ${MAX_BYTES / 1024} KiB.`);
  }
  const encodings = encodingsOf(bytes);
  for (const encoding of encodings) {
    const text = decode(bytes, encoding)?.replace(FILE_MARKS, "");
    if (text !== undefined && !BINARY.test(text)) return text.replace(LINE_END, "\n");
  }
  throw new Error(`${file.name} is not text in ${encodings.join(" or ")}. ${SAVE_AS_TEXT}`);
}

/**
 * @param {Uint8Array} bytes
 * @param {Record<string, string>} starts
 */
function byStart(bytes, starts) {
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  return Object.entries(starts).find(([mark]) => start.startsWith(mark))?.[1];
}

/** @param {Uint8Array} bytes */
function encodingsOf(bytes) {
  const marked = byStart(bytes, MARKS);
  if (marked) return [marked];
  // With no mark, UTF-16 shows in the zero half of each space, digit and Latin letter.
  const [even, odd] = [0, 1].map((half) => bytes.filter((b, at) => !b && at % 2 === half).length);
  if (Math.max(even, odd) * 16 > bytes.length) return [even > odd ? "UTF-16BE" : "UTF-16LE"];
  return ["UTF-8", "Windows-1252"];
}

/**
 * @param {Uint8Array} bytes
 * @param {string} encoding
 */
function decode(bytes, encoding) {
  try {
    if (!encoding.startsWith("UTF-32")) {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    }
    // TextDecoder has no UTF-32.
    const view = new DataView(bytes.buffer);
    return Array.from({ length: Math.ceil(bytes.length / 4) }, (_, at) =>
      String.fromCodePoint(view.getUint32(at * 4, encoding.endsWith("LE"))),
    ).join("");
  } catch {
    return undefined;
  }
}
