/** Joins the class names that apply. */
export const classes = (...names: unknown[]): string => names.filter((name) => name && typeof name === "string").join(" ");
