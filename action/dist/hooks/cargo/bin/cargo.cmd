@echo off
setlocal
if not defined CI_PLANNER_NODE set CI_PLANNER_NODE=node
"%CI_PLANNER_NODE%" "%~dp0..\cargo.mjs" %*
