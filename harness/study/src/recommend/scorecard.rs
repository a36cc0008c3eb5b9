//! Every grade that an untuned recommendation could need, so that a report can give one with no engine.

use gravlab_core::Needs;
use gravlab_course::{Course, Given, Result, Scope, Settings};
use gravlab_judge::{Grade, Verdict};
use gravlab_sim::{Contestant, Engine};
use itertools::{Itertools, iproduct};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::candidate::{merit, worth_trying};
use super::courses::sized;
use super::game::{MOVES, USUAL_RADIUS, WORLDS};
use super::relevance::Relevance;
use crate::comparison::Comparison;
use crate::progress::{Meter, sweep};
use crate::tally::{GLARING, Tally, providing};
use crate::tune::{Budget, unseen_variations};

/// The techniques' grades on a game's possible courses, under each provision.
#[derive(Serialize)]
pub struct Scorecard {
    /// What a game can state. Both are empty if the courses are the user's own choice.
    pub worlds: &'static [&'static str],
    /// Likewise.
    pub moves: &'static [&'static str],
    courses: Vec<ScoredCourse>,
    /// The least code first.
    techniques: Vec<ScoredTechnique>,
    /// What each letter stands for, from the least weighty to the most.
    letters: [Letter; 5],
    /// The user's settings that `recommend` would take.
    #[serde(skip)]
    pub settings: Settings,
    /// The failures that are not among the comparison's runs.
    #[serde(skip)]
    pub unshown: Vec<Unshown>,
}

/// Those who fail a course at a size, or under a provision, that the comparison does not have.
pub struct Unshown {
    /// The course's index in the scorecard.
    pub scored: usize,
    /// What names it on a command line. Its own name also gives its size.
    pub argument: String,
    /// Them, on that one course.
    pub comparison: Comparison,
}

#[derive(Serialize)]
struct Letter {
    letter: char,
    grade: Grade,
    /// What it adds to the key that a provision is chosen by, and that breaks a tie on the variations.
    rank: (usize, usize),
    /// What it adds to the key that techniques are ranked by.
    merit: [usize; 5],
}

#[derive(Serialize)]
struct ScoredCourse {
    name: String,
    /// Its index in the comparison, unless it has been given another size.
    shown: Option<usize>,
    tags: Vec<String>,
    relevance: Relevance,
}

#[derive(Serialize)]
struct ScoredTechnique {
    #[serde(skip)]
    contestant: Contestant,
    controller: String,
    lines_of_code: Option<u32>,
    provisions: Vec<Provision>,
    /// For each provision that a game may be willing to author, those that are tried.
    tried: Map<String, Value>,
}

#[derive(Serialize)]
struct Provision {
    given: Given,
    courses: Marks,
    variations: Vec<Marks>,
}

/// For each engine, a letter for each course.
type Marks = Vec<String>;

impl Scorecard {
    /// For the techniques of a comparison, if it has any. If that has every built-in course, it serves any
    /// game of the usual size. Otherwise the game is the comparison's own courses.
    pub fn of(comparison: &Comparison, settings: &Settings, meter: &dyn Meter) -> Result<Option<Self>> {
        let mut techniques: Vec<_> = comparison.contestants.iter().filter(|each| each.can_ship()).collect();
        techniques.sort_by_key(|each| each.code_rank());
        if techniques.is_empty() {
            return Ok(None);
        }
        let is_taken = |&(key, _): &(&str, &str)| {
            let is_for_a_contestant = settings.for_contestants().any(|change| change.key == key);
            key != "given"
                && (!is_for_a_contestant || techniques.iter().any(|each| each.own_key(key).is_some()))
        };
        let settings = settings
            .iter()
            .filter(is_taken)
            .try_fold(Settings::new(), |kept, (key, value)| kept.set(key, value))?;
        let is_known = |tag: &str| tag == "jumps" || WORLDS.contains(&tag) || MOVES.contains(&tag);
        let is_whole = comparison.courses.iter().map(Course::argument).eq(Course::built_in_names());
        let (arguments, courses): (Vec<_>, Vec<_>) = if is_whole {
            let radius = settings
                .get("params.radius")
                .map_or(Ok(USUAL_RADIUS), |own| Scope::default().evaluate(own))?;
            let courses = sized(&[radius], &settings, |course| Relevance::of(course).can_hold(is_known))?;
            courses.into_iter().map(|each| (each.argument.unwrap_or_default(), each.course)).unzip()
        } else {
            comparison.courses.iter().map(|course| (course.argument(), course.clone())).unzip()
        };

        meter.start(techniques.len());
        let score = |&each| ScoredTechnique::of(each, &courses, comparison.engines(), !is_whole);
        let techniques: Vec<_> = techniques.iter().map(score).inspect(|_| meter.advance()).try_collect()?;

        let shown = |course: &Course| {
            let is_same =
                |own: &Course| own.argument() == course.argument() && own.params().eq(course.params());
            comparison.courses.iter().position(is_same)
        };
        let mut unshown = Vec::new();
        for (&given, (index, course)) in iproduct!(Given::ALL, courses.iter().enumerate()) {
            let shown = shown(course).map(|shown| comparison.courses[shown].given());
            let failing =
                techniques.iter().filter(|each| each.fails(index, given)).map(|each| &each.contestant);
            let is_unshown = |each: &&Contestant| {
                shown.is_none_or(|shown| shown != given && depends_on_provision(each, course))
            };
            let failing = failing.filter(is_unshown).cloned().collect_vec();
            if !failing.is_empty() {
                let (course, engines) = (providing([course], given)?, comparison.engines().to_vec());
                let comparison = Comparison::new(failing, course, engines);
                unshown.push(Unshown { scored: index, argument: arguments[index].clone(), comparison });
            }
        }
        let scored = |course: &Course| ScoredCourse {
            name: course.name().into(),
            shown: shown(course),
            tags: course.tags().to_vec(),
            relevance: Relevance::of(course),
        };
        let courses = courses.iter().map(scored).collect();
        let (worlds, moves) = if is_whole { (WORLDS, MOVES) } else { Default::default() };
        let letters = ['-', 'c', 'r', 'g', 'b'].map(Letter::new);
        Ok(Some(Self { worlds, moves, courses, techniques, letters, settings, unshown }))
    }
}

impl Letter {
    fn new(letter: char) -> Self {
        let grade = match letter {
            'c' => Grade::Clean,
            'r' | 'g' => Grade::Rough,
            _ => Grade::Broken,
        };
        let (grades, is_glaring) = (Tally::from_iter([Some(grade)]), letter == 'g' || grade == Grade::Broken);
        let merit = merit(grades, false, is_glaring.into(), 1 - grades.clean);
        Self { letter, grade, rank: grades.rank(), merit }
    }
}

impl ScoredTechnique {
    fn of(contestant: &Contestant, courses: &[Course], engines: &[Engine], has_own: bool) -> Result<Self> {
        let tried = |willing| worth_trying(contestant, willing, has_own);
        let mut provisions = Vec::new();
        // By round and course, then engine. Those that the next provision cannot change are kept.
        let mut letters: Vec<Vec<char>> = Vec::new();
        for &given in Given::ALL.iter().filter(|&&given| tried(given).contains(&given)) {
            let courses = providing(courses, given)?;
            let variations = unseen_variations(&courses, Budget::USUAL_SEED);
            letters = sweep(&(), courses.iter().chain(&variations).enumerate(), |(index, course)| {
                let known = letters.get(index).filter(|_| !depends_on_provision(contestant, course));
                let run = |&engine: &Engine| letter(&Verdict::run(contestant, course, engine));
                known.cloned().unwrap_or_else(|| sweep(&(), engines, run))
            });
            let mut rounds = letters.chunks(courses.len()).map(|round| {
                (0..engines.len()).map(|engine| round.iter().map(|course| course[engine]).collect()).collect()
            });
            let courses = rounds.next().unwrap_or_default();
            provisions.push(Provision { given, courses, variations: rounds.collect() });
        }
        Ok(Self {
            contestant: contestant.clone(),
            controller: contestant.name().into(),
            lines_of_code: contestant.package().map(|package| package.lines),
            provisions,
            tried: Given::ALL.iter().map(|&willing| (willing.to_string(), json!(tried(willing)))).collect(),
        })
    }

    /// Whether it was tried under this provision, and was not clean on the course of this index.
    fn fails(&self, course: usize, given: Given) -> bool {
        let own = self.provisions.iter().filter(|provision| provision.given == given);
        own.flat_map(|provision| &provision.courses).any(|marks| marks.as_bytes()[course] != b'c')
    }
}

/// To one that reads no fields, the provision matters only for the loose things that they pull.
fn depends_on_provision(contestant: &Contestant, course: &Course) -> bool {
    contestant.needs() == Needs::Fields || course.tracked().next().is_some()
}

fn letter(verdict: &Verdict) -> char {
    match verdict.grade {
        Some(Grade::Clean) => 'c',
        Some(Grade::Rough) if verdict.severity >= Some(GLARING) => 'g',
        Some(Grade::Rough) => 'r',
        Some(_) => 'b',
        None => '-',
    }
}
