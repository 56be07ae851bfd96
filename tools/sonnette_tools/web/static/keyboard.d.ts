// Only some browsers have this, so TypeScript leaves it out.

export {};

declare global {
  interface Navigator {
    keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
  }
}
