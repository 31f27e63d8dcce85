import numpy as np
import pytest

from subtopic.engine.maths.arrays import stable_order


@pytest.mark.parametrize("dtype", [np.int32, np.int64])
@pytest.mark.parametrize("count", [0, 1, 255, 256, 5000])
def test_the_order_is_stable_for_keys_of_any_size(dtype, count):
    for bits in range(np.iinfo(dtype).bits - 2):
        keys = np.random.default_rng(bits).integers(-3, 4, count).astype(dtype) << bits
        assert stable_order(keys).tolist() == np.argsort(keys, kind="stable").tolist()
