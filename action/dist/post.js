import{createRequire as __require_for}from"node:module";const require=__require_for(import.meta.url);
import{a}from"./chunk-I65UEEWW.js";import"./chunk-IMEF7U5S.js";import"./chunk-NNYTOISA.js";import"./chunk-MG4UK3QL.js";import"./chunk-V2Y2TZLK.js";import"./chunk-7II65D2L.js";import"./chunk-VPVYYAI3.js";await a("jobFailed");
