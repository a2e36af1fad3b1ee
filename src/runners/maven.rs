//! Maven, with Surefire and Failsafe. Its hook is a core extension.

use super::{Loading, Parallelism, TestRunner};
use crate::base::measure::Time;

pub const MAVEN: TestRunner = TestRunner {
    name: "maven",
    title: "Maven",
    run: "mvn -B test",
    workers_flag: "",
    files: &[
        "**/src/test/{java,kotlin,groovy,scala}/**/{Test*,*Test,*Tests,*TestCase,*IT,*ITCase}.{java,kt,groovy,scala}",
    ],
    has_packages: false,
    divides_files: false,
    picks_tests: false,
    startup: Time::seconds(15),
    has_whole_times: true,
    parallelism,
    load,
    remedy: "Make `run` start `mvn` or `./mvnw` on this machine, and add to MAVEN_OPTS instead of replacing it",
};

/// These caches do not see that an execution was narrowed, so they would keep one job's result for all the tests.
const CACHES: [&str; 5] = [
    "maven.build.cache",
    "develocity.cache.local",
    "develocity.cache.remote",
    "gradle.cache.local",
    "gradle.cache.remote",
];

fn load(loading: &mut Loading) {
    let caches: String = CACHES.iter().map(|cache| format!("-D{cache}.enabled=false ")).collect();
    let extension = format!("-Dmaven.ext.class.path={}", loading.folder);
    // `mvn` splits MAVEN_OPTS at every space. The other variable makes each JVM print a line, so it comes second.
    if loading.folder.contains(char::is_whitespace) || loading.run.contains("MAVEN_OPTS=") {
        loading.append("JAVA_TOOL_OPTIONS", ' ', format!("{caches}\"{extension}\""));
    } else {
        loading.append("MAVEN_OPTS", ' ', caches + &extension);
    }
}

fn parallelism(run: &str, cpus: u32) -> Parallelism {
    let count = run.split_whitespace().find_map(|word| word.strip_prefix("-DforkCount=")).unwrap_or("1");
    let (number, each) = count.strip_suffix('C').map_or((count, 1), |number| (number, cpus));
    Parallelism::of((number.parse().unwrap_or(1.0) * f64::from(each)) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_with_a_space_stays_out_of_maven_opts() {
        let mut loading = Loading::new(r"C:\My Temp\hook", r"C:\Program Files\node.exe", true, "mvn test");
        load(&mut loading);
        assert_eq!(loading.edits[0].name, "JAVA_TOOL_OPTIONS");
        assert!(loading.edits[0].text.ends_with(" \"-Dmaven.ext.class.path=C:/My Temp/hook\""));
    }

    #[test]
    fn forks_are_workers() {
        let workers = |run| parallelism(run, 4).workers;
        assert_eq!(
            ["mvn test", "mvn -DforkCount=0", "mvn -DforkCount=3", "mvn -DforkCount=1.5C"].map(workers),
            [1, 1, 3, 6]
        );
    }
}
