import type { Chance } from './messages';

/** With a tenth, or with as many places as it takes to tell it from 0% and from 100%. */
function percent(probability: number): string {
  const distance = 100 * Math.min(probability, 1 - probability);
  const places = distance > 0 ? Math.min(6, Math.max(1, Math.ceil(-Math.log10(distance)))) : 0;
  return `${String(Number((100 * probability).toFixed(places)))}%`;
}

function interval({ low, high }: Chance): string {
  return low === undefined || high === undefined ? '' : ` (${percent(low)} to ${percent(high)})`;
}

export function withInterval(chance: Chance): string {
  return chance.figure + interval(chance);
}

export function inRuns(chance: Chance): string {
  return `${chance.figure} of runs${interval(chance)}`;
}
