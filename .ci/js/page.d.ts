/** What the page's scripts share. */
interface Window {
  playkit: { retry(reason: string): void };
}
