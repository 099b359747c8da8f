"""Problems that give summaries in place of data, as examination questions do."""

from textstat.summaries.gaps import complete_table
from textstat.summaries.line import simple_regression_from_summary
from textstat.summaries.one_way import one_way_from_summary

__all__ = ["complete_table", "one_way_from_summary", "simple_regression_from_summary"]
