"""A verdict on a paper, with a calibrated probability of acceptance."""

from kgplatform.generate.recommendation.model import Recommendation, recommend

__all__ = ["Recommendation", "recommend"]
