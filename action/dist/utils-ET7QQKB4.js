import{createRequire as __require_for}from"node:module";const require=__require_for(import.meta.url);
import{b as a,d as b,e as c,f as d,g as e}from"./chunk-PAQAKX7Z.js";import"./chunk-7II65D2L.js";import"./chunk-VPVYYAI3.js";export{d as GitHub,b as context,c as defaults,e as getOctokitOptions,a as getUserAgentWithOrchestrationId};
