import{createRequire as __require_for}from"node:module";const require=__require_for(import.meta.url);
import{a}from"./chunk-HDMXM57Y.js";import"./chunk-TKPFTHOZ.js";import"./chunk-VZJTALG7.js";import"./chunk-5EFV5OZB.js";import"./chunk-V2Y2TZLK.js";import"./chunk-7II65D2L.js";import"./chunk-VPVYYAI3.js";await a("jobFailed");
