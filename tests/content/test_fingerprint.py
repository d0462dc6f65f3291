"""`compute_fingerprint` omits the fields that are at their defaults, and nothing else."""

from pydantic import create_model

from sim.content.models.abilities import Unarmed
from sim.content.models.fields import Model
from sim.content.models.serialization import compute_fingerprint


def test_new_field_changes_the_fingerprint_only_when_it_is_not_at_its_default():
    old_type = create_model("Example", __base__=Model, hp=(int, 1))
    new_type = create_model("Example", __base__=Model, hp=(int, 1), speed=(int, 3))
    old_fingerprint = compute_fingerprint(old_type(hp=5))
    assert (
        compute_fingerprint(new_type(hp=5)) == compute_fingerprint(new_type(hp=5, speed=3)) == old_fingerprint
    )
    assert compute_fingerprint(new_type(hp=5, speed=4)) != old_fingerprint


def test_models_of_different_types_have_different_fingerprints():
    first, second = (create_model(name, __base__=Model, hp=(int, 1))() for name in ("First", "Second"))
    assert compute_fingerprint(first) != compute_fingerprint(second)


def test_unarmed_cost_is_hashed_whenever_it_is_set():
    """An unset cost means `rules.unarmed_ap`, not the field's default."""
    unset = Unarmed.model_construct()
    assert compute_fingerprint(unset) != compute_fingerprint(Unarmed.model_construct(cost=unset.cost))
