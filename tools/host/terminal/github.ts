/** GitHub Actions annotations. Text is escaped, so that it cannot end the command or start another. */

export interface Annotation {
  readonly file: string;
  readonly line?: number;
  readonly col?: number;
  readonly endLine?: number;
  readonly title: string;
}

export function annotation(properties: Annotation, message: string): string {
  const pairs = Object.entries(properties).map(
    ([key, value]) => `${key}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `::error ${pairs.join(",")}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
