// Starts each part of the page.

import { startAddress } from "#report/address.js";
import { startAnswer } from "#report/answer.js";
import { startCopying } from "#report/copy.js";
import { startFilters } from "#report/filters.js";
import { startGrid } from "#report/grid.js";
import { startResult } from "#report/result.js";
import { startShowcase } from "#report/showcase.js";

startAnswer();
startFilters();
startGrid();
startResult();
startCopying();
void startShowcase();
startAddress();
