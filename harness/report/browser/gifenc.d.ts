// The part of gifenc that is used. It ships no types.
declare module "gifenc" {
  const gifenc: {
    quantize(rgba: Uint8Array, colours: number): number[][];
    applyPalette(rgba: Uint8Array, palette: number[][]): Uint8Array;
    GIFEncoder(): {
      writeFrame(pixels: Uint8Array, width: number, height: number, options: object): void;
      finish(): void;
      bytes(): Uint8Array;
    };
  };
  export default gifenc;
}
