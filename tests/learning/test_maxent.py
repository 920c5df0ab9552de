import numpy as np

from corpus_app.learning import maxent
from corpus_app.learning.maxent import Features, MaxEnt


def test_a_feature_that_shares_its_key_adds_to_no_class_that_the_case_lacks(monkeypatch):
    # As plain Python, since compiled code writes past the end of an array unnoticed.
    monkeypatch.setattr(maxent, "_run", maxent._run.__wrapped__)
    model = MaxEnt.train(Features([np.full(50, 7)], []), np.full(50, 3), np.full(50, 2))
    found = model.predict(Features([np.array([7, 7 + 2**32])], []), np.array([3, 2]), False)
    assert found[2] > 0.5
    assert found[3:].tolist() == [0.5, 0.5]
