/** The Wilson score interval, which keeps a width at no wins and at no losses, where a sweep's findings are. */

/** For 95% confidence. */
const Z = 1.959963984540054;

export interface Interval {
  readonly low: number;
  readonly high: number;
}

export function wilson(wins: number, games: number): Interval {
  const centre = wins + (Z * Z) / 2;
  const reach = Z * Math.sqrt((wins * (games - wins)) / games + (Z * Z) / 4);
  const total = games + Z * Z;
  return { low: wins === 0 ? 0 : (centre - reach) / total, high: wins === games ? 1 : (centre + reach) / total };
}
