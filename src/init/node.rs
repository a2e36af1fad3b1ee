//! The suites of Node packages and workspaces: their test runners and their checks.

use super::draft::Draft;
use super::package::{Package, install, packages, starts};
use super::repository::Repository;
use crate::base::diagnostic::Result;
use crate::base::paths::join;
use crate::base::text::quoted;
use crate::runners::{CYPRESS, JEST, PLAYWRIGHT, TestRunner, VITEST};
use indexmap::IndexSet;

/// The runner, the dependency that brings it, and its config files.
const RUNNERS: [(&TestRunner, &str, &str); 4] = [
    (&VITEST, "vitest", "vitest.{config,workspace,projects}.*"),
    (&JEST, "jest", "jest.config.*"),
    (&PLAYWRIGHT, "@playwright/test", "playwright.config.*"),
    (&CYPRESS, "cypress", "cypress.config.*"),
];
const CHECKS: [(&str, &str); 2] =
    [("lint", "lint:ci lint"), ("typecheck", "typecheck type-check check-types check:types test:types")];

/// A workspace's packages, or a lone one, with what installs them.
struct Workspace<'a> {
    repository: &'a Repository<'a>,
    root: &'a Package,
    /// The root comes first.
    packages: Vec<&'a Package>,
    /// Those whose tests have a suite.
    tested: Vec<&'a Package>,
}

impl<'a> Workspace<'a> {
    /// The packages that its manager runs this script in.
    fn members_with(&self, script: &str) -> Result<Vec<&'a Package>> {
        let folders = self.repository.members_with(&self.root.folder, script)?;
        let is_member =
            |package: &&Package| folders.iter().any(|folder| join(&self.root.folder, folder) == package.folder);
        Ok(self.packages.iter().copied().filter(is_member).collect())
    }

    fn add_suite(&self, folder: &str, runner: &TestRunner, run: &dyn Fn(&str, &str) -> String, draft: &mut Draft) {
        let (mut needs, manager, exec) = install(self.repository, self.root, draft);
        if runner.name == PLAYWRIGHT.name {
            let home = self.packages.iter().find(|package| package.depends_on("@playwright/test"));
            let home = home.map_or(folder, |package| &package.folder);
            needs.setups.push(draft.setup(home, "browsers", &format!("{exec} playwright install --with-deps")));
        }
        draft.suite(self.repository, folder, runner, &run(manager, exec), &needs);
        if runner.name == CYPRESS.name {
            draft.remark("unless its command starts the application, add a set-up that does.");
        }
    }

    /// One suite for all the members that start the runner by one script, so that a new package needs no new suite.
    fn add_for_members(&self, runner: &TestRunner, script: &str, members: &[&Package], draft: &mut Draft) {
        let (needs, manager, _) = install(self.repository, self.root, draft);
        let recursive = match manager {
            "pnpm" => Some(format!("pnpm -r --no-bail --workspace-concurrency=1 run {script}")),
            "npm" => Some(format!("npm run {script} --workspaces --if-present")),
            _ => None,
        };
        match recursive
            .filter(|_| members.iter().all(|member| member.script(script).is_some_and(|text| starts(text, runner))))
        {
            Some(run) => self.add_suite(&self.root.folder, runner, &|_, _| run.clone(), draft),
            // The script already has a suite, for another runner that some members start by it.
            None if draft.has_script(&self.root.folder, script) => {}
            None => draft.script(&self.root.folder, &script.replace(':', "-"), script, &needs),
        }
    }

    fn add_runner(
        &mut self,
        (runner, dependency, configs): (&TestRunner, &str, &str),
        draft: &mut Draft,
    ) -> Result<()> {
        let runs = |package: &&Package| {
            let is_configured =
                !self.repository.find(&package.folder, configs).is_empty() || !package.json[runner.name].is_null();
            is_configured || package.script_for(runner).is_some()
        };
        let running: Vec<&Package> = self.packages.iter().copied().filter(runs).collect();
        let is_running = |package: &Package| running.iter().any(|known| known.folder == package.folder);
        // A workspace may install the runner at its top and use it in its packages.
        let only_installs =
            |package: &Package| package.depends_on(dependency) && !running.iter().any(|inner| package.holds(inner));
        let mut added: Vec<&Package> = Vec::new();
        for package in self.packages.clone().into_iter().filter(|package| is_running(package) || only_installs(package))
        {
            let script = package.script_for(runner);
            if let Some(script) = script.filter(|_| package.folder != self.root.folder && !is_running(self.root))
                && added.iter().all(|other| other.folder != package.folder)
            {
                let members = self.members_with(script)?;
                if members.iter().any(|member| member.folder == package.folder) {
                    self.add_for_members(runner, script, &members, draft);
                    self.tested.extend(&members);
                    added.extend(members);
                }
            }
            if added.iter().any(|other| other.folder == package.folder) {
                continue;
            }
            if !added.iter().any(|outer| outer.holds(package)) {
                let usual = runner.run.trim_start_matches("npx");
                let run = |manager: &str, exec: &str| {
                    script.map_or(format!("{exec}{usual}"), |script| format!("{manager} run {script}"))
                };
                self.add_suite(&package.folder, runner, &run, draft);
                self.tested.push(package);
                added.push(package);
            } else if is_running(package) {
                let title = runner.title;
                draft.note(format!(
                    "Packages inside another that runs {title} have no suite. Make sure that it runs them."
                ));
            }
        }
        Ok(())
    }

    /// One suite for the members that have the script, and a check for any other package of `lacking`.
    fn add_script(&self, name: &str, lacking: &[(&Package, &str)], draft: &mut Draft) -> Result<()> {
        let scripts: IndexSet<&str> = lacking.iter().map(|(_, script)| *script).collect();
        for script in scripts {
            let (members, (needs, manager, _)) =
                (self.members_with(script)?, install(self.repository, self.root, draft));
            let is_lacking =
                |member: &&Package| lacking.iter().any(|(other, own)| other.folder == member.folder && *own == script);
            let shared = if members.iter().all(is_lacking) { members } else { Vec::new() };
            if !shared.is_empty() {
                draft.script(&self.root.folder, name, script, &needs);
            }
            for (package, _) in lacking.iter().filter(|(_, own)| *own == script) {
                if shared.iter().all(|member| member.folder != package.folder) {
                    draft.check(&package.folder, name, &format!("{manager} run {script}"), &needs);
                }
            }
        }
        Ok(())
    }

    /// The packages that have one of these scripts, unless one around them has too.
    fn outermost_with(&self, scripts: &'static str) -> Vec<(&'a Package, &'static str)> {
        let script = |package: &Package| scripts.split(' ').find(|script| package.script(script).is_some());
        let is_done_above =
            |package: &Package| self.packages.iter().any(|outer| outer.holds(package) && script(outer).is_some());
        self.packages
            .iter()
            .filter(|package| !is_done_above(package))
            .filter_map(|&package| Some((package, script(package)?)))
            .collect()
    }

    fn add_other_tests(&self, draft: &mut Draft) -> Result<()> {
        let mut lacking: Vec<(&Package, &str)> = Vec::new();
        for &package in &self.packages {
            let Some(script) = package.script("test").filter(|script| !script.contains("no test specified")) else {
                continue;
            };
            let overlaps =
                |other: &Package| other.folder == package.folder || other.holds(package) || package.holds(other);
            if !self.tested.iter().chain(lacking.iter().map(|(other, _)| other)).any(|other| overlaps(other)) {
                lacking.push((package, "test"));
            } else if RUNNERS.iter().all(|(runner, ..)| !starts(script, runner))
                && !draft.has_script(&self.root.folder, "test")
            {
                draft.note(format!(
                    "The `test` script {} has no suite. Make sure that the suites cover it.",
                    quoted(script)
                ));
            }
        }
        self.add_script("test", &lacking, draft)
    }
}

pub fn detect(repository: &Repository, draft: &mut Draft) -> Result<()> {
    let all = packages(repository)?;
    for root in all.iter().filter(|package| package.folder == package.root) {
        let packages = all.iter().filter(|package| package.root == root.folder).collect();
        let mut workspace = Workspace { repository, root, packages, tested: Vec::new() };
        for runner in RUNNERS {
            workspace.add_runner(runner, draft)?;
        }
        workspace.add_other_tests(draft)?;
        for (name, scripts) in CHECKS {
            workspace.add_script(name, &workspace.outermost_with(scripts), draft)?;
        }
    }
    Ok(())
}
