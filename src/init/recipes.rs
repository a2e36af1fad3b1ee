//! How each test runner finds its tests, and runs exactly a job's share of them. docs/recipes.md shows each one.

/// A suite's keys, with `%gaps%` for what differs between projects.
pub struct SuiteRecipe {
    pub name: &'static str,
    pub title: &'static str,
    /// The runner's default patterns, separated by spaces. Where `list` finds the units, they only gauge the size.
    pub files: &'static str,
    /// The runner's own listing, or nothing.
    pub list: &'static str,
    pub run: &'static str,
    /// Globs for the timing files that other splitters keep for it.
    pub timings: &'static str,
}

/// `vitest run` takes substrings. `related` takes exact paths, and a test file is related to itself.
pub const VITEST: SuiteRecipe = SuiteRecipe {
    name: "vitest",
    title: "Vitest",
    files: "**/*.{test,spec}.{,c,m}{j,t}s{,x}",
    list: r"list: |
  %runner% list --filesOnly%flags% | sed 's/^\[[^]]*\] //'",
    run: "run: >-
  %runner% related --run%flags%%workers%
  --reporter=default --reporter=json --outputFile.json=vitest-report.json {units}
reports: vitest-report.json",
    timings: "",
};

pub const JEST: SuiteRecipe = SuiteRecipe {
    name: "jest",
    title: "Jest",
    files: "**/{*.,}{test,spec}.{,c,m}{j,t}s{,x} **/__tests__/**/*.{,c,m}{j,t}s{,x}",
    list: r#"list: |
  %runner% --listTests%flags% | grep ^/ | sed "s|^$PWD/||""#,
    run: "run: >-
  %runner%%flags%%workers% --ci --json --outputFile=jest-report.json
  --runTestsByPath {units}
reports: jest-report.json",
    timings: "",
};

/// Operands are regular expressions. `--test-list` drops the tests that a helper declares, and names that start with `[`.
pub const PLAYWRIGHT: SuiteRecipe = SuiteRecipe {
    name: "playwright",
    title: "Playwright",
    files: VITEST.files,
    list: r#"list: |
  PLAYWRIGHT_JSON_OUTPUT_FILE={units-file} %runner% test%flags% --list --reporter=json >&2
  node -e 'const { config, suites } = JSON.parse(fs.readFileSync(0))
    for (const { file } of suites) console.log(path.relative(".", path.join(config.rootDir, file)))' < {units-file}"#,
    run: r#"run: |
  files=$(node -p 'process.argv.slice(1).map((f) => path.resolve(f).replace(/\W/g, "\\$&")).join("|")' {units})
  PLAYWRIGHT_JSON_OUTPUT_FILE=playwright-report.json %runner% test%flags% --reporter=list,json "/^($files)$/"
reports: playwright-report.json"#,
    timings: "",
};

pub const CYPRESS: SuiteRecipe = SuiteRecipe {
    name: "cypress",
    title: "Cypress",
    files: "cypress/e2e/**/*.cy.{j,t}s{,x}",
    list: "",
    run: r#"run: >-
  %runner% run%flags% --spec "$(paste -sd, {units-file})"
  --reporter junit --reporter-options 'mochaFile=cypress-reports/[hash].xml,toConsole=true'
reports: cypress-reports/*.xml"#,
    timings: "**/{cypress-,}timings.json",
};

/// A listing that finds no test must not pass for an empty share, so its exit code is replaced.
pub const PYTEST: SuiteRecipe = SuiteRecipe {
    name: "pytest",
    title: "pytest",
    files: "**/{test_*,*_test}.py",
    list: r#"list: |
  %runner% --collect-only --verbosity=-2 -o verbosity_test_cases=-2 --disable-warnings%flags% |
    awk 'sub(/: [0-9]+$/, "") { print; next } { print > "/dev/stderr" }' || exit 1"#,
    run: "run: %runner%%flags%%workers% --junitxml=pytest-report.xml {units}
reports: pytest-report.xml
empty-exit-code: 5",
    timings: "**/.test_durations",
};

pub const RSPEC: SuiteRecipe = SuiteRecipe {
    name: "rspec",
    title: "RSpec",
    files: "spec/**/*_spec.rb",
    list: "",
    run: "run: >-
  bundle exec rspec%flags%
  --format progress --format RspecJunitFormatter --out rspec-report.xml {units}
reports: rspec-report.xml",
    timings: "**/{knapsack_rspec_report.json,parallel_runtime_rspec.log}",
};

pub const RSPEC_WITHOUT_REPORTS: SuiteRecipe = SuiteRecipe { run: "run: bundle exec rspec%flags% {units}", ..RSPEC };

/// A cached result would be measured as taking no time.
pub const GO: SuiteRecipe = SuiteRecipe {
    name: "go",
    title: "Go",
    files: "**/*_test.go",
    list: "list: go list ./...",
    run: "run: go test -count=1 -p {workers} -json {units} | tee go-report.json | jq -j '.Output // empty'
workers: cpus
reports: go-report.json",
    timings: "",
};

/// Units are test binaries, which Cargo can name without building them.
pub const NEXTEST: SuiteRecipe = SuiteRecipe {
    name: "nextest",
    title: "cargo-nextest",
    files: "**/*.rs",
    list: r#"list: |
  cargo metadata --no-deps --format-version 1 | jq -r '.packages[] | .name + (.targets[] | select(.test) |
    {test: "::\(.name)", bin: "::bin/\(.name)", bench: "::bench/\(.name)", example: "::example/\(.name)"}[.kind[0]])'"#,
    run: r#"run: |
  junit=$(mktemp) && echo 'profile.default.junit.path = "junit.xml"' > "$junit"
  cargo nextest run --workspace --no-tests=pass --tool-config-file "ci-planner:$junit" \
    -E "$(sed 's/.*/binary_id(=&)/' {units-file} | paste -sd'|' -)"
reports: target/nextest/**/*.xml"#,
    timings: "",
};

pub const MAVEN: SuiteRecipe = SuiteRecipe {
    name: "maven",
    title: "Maven",
    files: "**/src/test/java/**/{Test*,*Test,*Tests,*TestCase}.java",
    list: "",
    run: r#"run: |
  classes=$(sed -E 's|.*src/test/java/(.*)\.java|%regex[\\Q\1\\E([$].*)?[.]class]|' {units-file} | paste -sd, -)
  %runner% -B test -Dtest="$classes" -DfailIfNoTests=false -Dsurefire.failIfNoSpecifiedTests=false
reports: "**/target/surefire-reports/TEST-*.xml""#,
    timings: "",
};

/// Gradle finds tests by content. So the other jobs' classes are excluded, and a class that no file is named for runs.
pub const GRADLE: SuiteRecipe = SuiteRecipe {
    name: "gradle",
    title: "Gradle",
    files: "**/src/test/{java,kotlin,groovy,scala}/**/*.{java,kt,groovy,scala}",
    list: "",
    run: r#"run: |
  share=$(mktemp -d)/share.gradle && cat > "$share" <<'END'
  def own = new File(System.getProperty('share')).readLines().collect { new File(startParameter.currentDir, it) }
  allprojects { tasks.withType(Test).matching { it.name == 'test' }.configureEach { task ->
    (project.fileTree('src/test').files - own).each {
      def name = it.path.replaceAll('.*/src/test/[^/]+/|[.][^.]+$', '')
      task.exclude(name + '.class', name + '$*.class')
    }
    if (task.hasProperty('failOnNoDiscoveredTests')) task.failOnNoDiscoveredTests = false
  } }
  END
  %runner% test --continue --init-script "$share" -Dshare={units-file}
reports: "**/build/test-results/test/*.xml""#,
    timings: "",
};

pub const ALL: [&SuiteRecipe; 10] =
    [&VITEST, &JEST, &PLAYWRIGHT, &CYPRESS, &PYTEST, &RSPEC, &GO, &NEXTEST, &MAVEN, &GRADLE];
