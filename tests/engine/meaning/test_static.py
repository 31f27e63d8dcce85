import numpy as np

from subtopic.engine.meaning.built_in import ENGLISH, built_in


def test_a_run_of_forms_gets_the_weighted_sum_of_their_vectors():
    table, random = built_in(ENGLISH), np.random.default_rng(0)
    forms = [f"{word}{number or ''}" for number in range(200) for word in ("dog", "Tax", "WAR")]
    form, weights = random.integers(0, len(forms), (30, 20)), random.random((30, 20), np.float32)
    sums = table.look_up(forms, form.ravel()).sums(form.ravel(), weights.ravel(), np.arange(31) * 20)
    alone = np.vstack([table.form_vectors([each]) for each in forms])
    np.testing.assert_allclose(sums, (alone[form] * weights[:, :, None]).sum(axis=1), atol=1e-5)
