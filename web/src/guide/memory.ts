import { stored } from "../ui/stored";

/** Whether this browser is given tips, and the lessons that it has been shown. */
export const tips = stored("tips", { wanted: true, seen: [] as string[] });
