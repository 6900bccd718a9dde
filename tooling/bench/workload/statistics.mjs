export function median(values) {
  const order = Float64Array.from(values).sort();
  return (order[(order.length - 1) >> 1] + order[order.length >> 1]) / 2;
}
