import numpy as np
import pytest

from corpus_app.learning.encoder import Encoder, normalized
from corpus_app.text.errors import InputError
from corpus_app.text.units import units


@pytest.fixture(scope="module")
def encoder(encoder_name):
    return Encoder(encoder_name)


def test_units_are_nearest_to_their_translations(encoder):
    source, target = map(normalized, encoder.encode([list("伊欲食飯"), list("他要吃飯")]))
    assert (source @ target.T).argmax(1).tolist() == [0, 1, 2, 3]


def test_every_unit_has_a_vector_whatever_its_tokens(encoder):
    sentences = [units("𪜶 tsia̍h-pn̄g 3.5kg，OK?"), [], ["好"] * 700]
    for sentence, vectors in zip(sentences, encoder.encode(sentences), strict=True):
        assert vectors.shape == (len(sentence), 768)
        assert np.allclose(np.linalg.norm(normalized(vectors), axis=1), 1)


def test_a_sentence_s_vectors_do_not_depend_on_its_batch(encoder):
    [alone] = encoder.encode([list("落雨矣")])
    padded, _ = encoder.encode([list("落雨矣"), list("阿母佇灶跤咧煮暗頓")])
    assert (normalized(alone) * normalized(padded)).sum(1).min() > 0.98


def test_a_folder_without_a_model_is_named(encoder_name, tmp_path):
    with pytest.raises(InputError, match=tmp_path.name):
        Encoder(str(tmp_path))
