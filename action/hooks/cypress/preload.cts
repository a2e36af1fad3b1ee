// TypeScript allows no `import` in this kind of file.
require("./find.ts");
