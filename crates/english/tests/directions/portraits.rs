//! What casting is told of each role, and who speaks for a crowd.

use footlights_library::people::Gender;

use super::*;

const TALK: &str = "ADA. Well.\n\nBEN. Well.\n\nADA. So.\n\nBEN. So.\n\n";

fn told(understanding: &Understanding, name: &str) -> String {
    understanding.portraits.iter().find(|portrait| portrait.name == name).unwrap().phrases.join(" / ")
}

fn company(understanding: &Understanding) -> Vec<&str> {
    let named = understanding.scenes[0].brief.company.iter().filter(|portrait| portrait.group.is_none());
    named.map(|portrait| portrait.name.as_str()).collect()
}

#[test]
fn an_introduction_is_kept_though_its_sentence_is_past_the_grammar() {
    let play = read(&format!(
        "{TALK}[They are put out by the arrival of Clara, a brisk, ink-stained, unsquashable woman of sixty, so sure of \
         her welcome that Ada quails. Her hair is white.]\n\nCLARA. Here I am.\n\n\
         [They all stare at an old, weathered Cornishman who has been asleep.]\n\nZED. Eh?\n"
    ));
    assert!(["woman of sixty", "hair is white"].iter().all(|words| told(&play, "CLARA").contains(words)));
    assert!(told(&play, "ZED").contains("an old") && !told(&play, "ADA").contains("sixty"));
}

#[test]
fn speeches_let_fall_ranks_and_ages() {
    let play = read(&format!(
        "{TALK}ADA. Yes, mamma. Is that Major Finch?\n\nFINCH. It is. I am nearly forty-two.\n\n\
         ADA. No, mamma. Go away, Major Finch.\n\nBEN. When I am ninety, I shall sit down.\n"
    ));
    assert_eq!(["ADA", "FINCH", "BEN"].map(|name| told(&play, name)), ["offspring", "aged 42 / major", ""]);
}

#[test]
fn a_cast_list_tells_whose_relation_someone_is_and_their_gender() {
    let play = read(&format!(
        "CHARACTERS\n\nBEN, a draper\nADA, his daughter\nQUILL, a young man\n\nACT I\n\n{TALK}QUILL. [She sits.] Oh.\n"
    ));
    assert!(told(&play, "ADA").ends_with("daughter of BEN"));
    assert_eq!(play.portraits.iter().find(|it| it.name == "QUILL").unwrap().gender, Some(Gender::Male));
}

#[test]
fn clothes_for_a_later_act_are_not_worn_in_the_first() {
    let play = read(&format!("ACT I\n\n{TALK}ACT II\n\n[Ben wears a green cloak.]\n\n{TALK}"));
    assert_eq!(told(&play, "BEN"), "");
    assert!(play.scenes[1].brief.company.iter().any(|it| it.phrases.concat().contains("cloak")));
}

#[test]
fn another_name_for_someone_or_an_allusion_casts_nobody() {
    let calls = "BEN. Listen, Clara.\n\nMRS PIKE. No.\n\n".repeat(3);
    let play = read(&format!(
        "MRS PIKE. Well.\n\n{calls}[Ben looks at Clara. He was brought up on Virginia. He sits in Shirley chintz.]\n"
    ));
    assert_eq!(company(&play), ["MRS PIKE", "BEN"]);
}

#[test]
fn a_few_of_a_crowd_speak_for_it() {
    for opening in ["[Some people are chatting.]\n\n", ""] {
        let play = read(&format!("{opening}{TALK}THE CROWD. Hurrah!\n\nVOICES. Hush!\n"));
        assert_eq!(company(&play), ["ADA", "BEN"]);
        let speeches = list(&play.scenes[0].intents);
        assert!(speeches.lines().rev().take(2).all(|line| line.matches("GROUP1").count() > 1), "{speeches}");
    }
}

#[test]
fn voices_with_no_crowd_are_only_heard() {
    let play = read(&format!("{TALK}VOICES. Hush!\n\n[They all sit.]\n\nALL. Oh!\n\nHOST. Supper.\n"));
    let intents = list(&play.scenes[0].intents);
    assert_eq!(intents.lines().filter(|line| line.contains("VOICES")).collect::<Vec<_>>(), ["VOICES says off"]);
    assert!(intents.ends_with("HOST says\n"), "{intents}");
}

#[test]
fn a_name_that_the_cast_list_gives_as_another_is_the_same_role() {
    let play = read(&format!(
        "CHARACTERS\n\nADA\nBEN\nZENO, otherwise Tom Finch\n\nACT I\n\nFINCH. Oh.\n\n{TALK}ZENO. Ah.\n\n{TALK}FINCH. Oh.\n"
    ));
    assert_eq!(company(&play), ["FINCH", "ADA", "BEN"]);
}

#[test]
fn a_narrator_is_younger_in_the_tale_and_old_again_among_the_listeners() {
    let scenes = [
        ("LANE", "TOM, 20, nods.\n\nTOM\nSo."),
        ("WARD", "TOM, now 70, nods. ADA, 30, nods.\n\nTOM\nSo."),
        ("FAIR", "Tom nods.\n\nTOM (V.O.)\nIt was June."),
        ("BARN", "TOM\nSo."),
        ("PORCH", "TOM\nSo.\n\nADA\nSo."),
    ];
    let script = scenes.map(|(place, action)| format!("INT. {place} - DAY\n\n{action}\n\n")).concat();
    let ages: Vec<_> = read(&script).scenes.iter().map(|scene| scene.brief.company[0].phrases.concat()).collect();
    assert_eq!(ages, ["20", "now 70", "20", "20", "now 70"]);
}
