// The stakes in set-up follow its currency: $1.00 becomes ¥100, and so do the examples.
const AMOUNT = /\d+([.,]\d+)?/;

export function followCurrency(form) {
  const [decimals, usual] = [form.dataset.decimals, form.dataset.usualStakes].map((data) => JSON.parse(data));
  const currency = form.elements.currency.value;
  const [from, to] = [form.dataset.stakesIn, currency].map((code) => decimals[code] ?? 2);
  const converted = (text) =>
    text.replace(AMOUNT, (amount) => (Number(amount.replace(",", ".")) * 10 ** (from - to)).toFixed(to).replace(".", form.dataset.decimalMark));
  const parts = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay: "narrowSymbol" }).formatToParts(0);
  for (const field of form.querySelectorAll("[data-sign]")) {
    field.dataset.sign = parts.find(({ type }) => type === "currency").value;
    const input = field.querySelector("input");
    // A typed amount may have been meant for the new currency already, unless it cannot be one.
    const typedDecimals = input.value.match(AMOUNT)?.[1]?.length - 1;
    if (input.value === usual[input.name] || (typedDecimals === from && from > to)) input.value = converted(input.value);
    input.placeholder = converted(input.placeholder);
    usual[input.name] = converted(usual[input.name]);
  }
  Object.assign(form.dataset, { stakesIn: currency, usualStakes: JSON.stringify(usual) });
}
