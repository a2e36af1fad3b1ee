import{createRequire as __require_for}from"node:module";const require=__require_for(import.meta.url);
function e(n){return n instanceof Error?n.cause instanceof Error?e(n.cause):{code:"code"in n&&typeof n.code=="string"?n.code:n.name,message:n.message}:{code:"",message:String(n)}}function a(n){let{code:s,message:t}=e(n);return s==="PlannerError"?t:`${t}
  This is a fault in ci-planner. Please report it.`}export{e as a,a as b};
