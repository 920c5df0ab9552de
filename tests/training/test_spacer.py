from corpus_app.text.spacing.examples import Example
from corpus_app.training import spacer
from tests.helpers import load


def test_the_encoder_counts_only_for_pairs_that_it_has_reached(corpus, run, encoder_name):
    [pair] = load(corpus, "阮阿母今仔日欲去市場買菜。\t我媽媽今天要去市場買菜。\n")
    examples = [spacer.example_of(pair), Example(["伊明仔載無欲去學校"], [], False, False)]

    def probabilities(encoder):
        run("propose", "--corpus", corpus.slug, "--encoder", encoder)
        corpus.refresh_from_db()
        return [found.source.tolist() for found in spacer.gap_probabilities(corpus, examples)]

    plain, helped = probabilities("none"), probabilities(encoder_name)
    assert helped[0] != plain[0]
    assert helped[1] == plain[1]
    assert probabilities("none") == plain
