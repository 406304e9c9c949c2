/** What the page's scripts share. */
interface Window {
  playkit: { retry(reason: string): void; plotlyAt: string; base?: string; typeset(texts: string[]): Promise<string[]> };
  requirejs: any;
}

/** Node's, for the one script that it runs. */
declare const process: { argv: string[]; exit(code: number): never };
