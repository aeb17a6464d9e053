// Writes dslint/data/mui.json: the default theme, which MUI computes at run time, in its light and dark modes.
import { writeFileSync } from "node:fs";
import { createTheme } from "@mui/material/styles";

const { palette, shape, shadows, typography, zIndex, transitions, spacing } = createTheme();
const light = { palette, shape, shadows, typography, zIndex, transitions: { duration: transitions.duration }, spacing: spacing(1) };
const dark = { palette: createTheme({ palette: { mode: "dark" } }).palette };
writeFileSync(`${import.meta.dirname}/../../dslint/data/mui.json`, `${JSON.stringify({ light, dark }, null, 1)}\n`);
