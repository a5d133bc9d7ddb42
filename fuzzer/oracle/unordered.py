"""Buffers made of rows whose order is free, which are compared as a multiset per row."""

from dataclasses import dataclass

import numpy as np

from fuzzer.floats import Bits, Mask
from fuzzer.ir.case import Rows
from fuzzer.launch import Bytes
from fuzzer.oracle.lanes import Index


def elements(rows: Rows, data: Bytes | Mask) -> Bits:
    """A row of the result for each row of each run. A short last one is filled with zeros."""
    whole = np.pad(data.view(np.uint8), ((0, 0), (0, -data.shape[1] % rows.size)))
    return whole.view(f"<u{rows.element_size}").reshape(-1, rows.length).astype(np.uint64)


def bytes_of(rows: Rows, marked: Mask, shape: tuple[int, ...]) -> Mask:
    """From a flag for each element, or a column with one for each row, to a flag for each byte."""
    return np.repeat(marked, rows.size // marked.shape[1], axis=1).reshape(shape[0], -1)[:, : shape[1]]


def whole_rows(rows: Rows, marked: Mask) -> Mask:
    """The bytes of the rows in which any is marked."""
    return bytes_of(rows, elements(rows, marked).max(axis=1, keepdims=True) > 0, marked.shape)


@dataclass(frozen=True, eq=False)
class UnorderedRows:
    rows: Rows
    reference: Bytes
    written: Mask
    open: Mask
    """The bytes of the elements that are not judged, and so take whatever is left over."""

    def sources(self, data: Bytes) -> Index:
        """For each element of the reference, the element of `data` that stands for it: an equal one of the
        same row if there is one to spare. Both are counted through all rows."""
        reference, seen, written, open_ = (
            elements(self.rows, each).ravel() for each in (self.reference, data, self.written, self.open)
        )
        row = np.arange(len(seen)) // self.rows.length
        values, rank = np.unique(np.concatenate([reference, seen]), return_inverse=True)
        wanted, offered = row * len(values) + rank.reshape(2, -1)
        # Where there are too few of a value, the store is to blame, not the element that nobody wrote.
        judged = np.flatnonzero(open_ == 0)
        judged = judged[np.lexsort((written[judged] > 0, wanted[judged]))]
        by_value = np.argsort(offered, kind="stable")
        wanted, offered = wanted[judged], offered[by_value]
        match = np.searchsorted(offered, wanted) + np.arange(len(wanted)) - np.searchsorted(wanted, wanted)
        found = match < np.searchsorted(offered, wanted, "right")
        sources = np.full(len(seen), -1)
        sources[judged[found]] = by_value[match[found]]
        sources[sources < 0] = np.delete(by_value, match[found])
        return sources

    def arranged(self, data: Bytes) -> Bytes:
        ordered = elements(self.rows, data).ravel()[self.sources(data)].astype(f"<u{self.rows.element_size}")
        return np.ascontiguousarray(ordered.view(np.uint8).reshape(len(data), -1)[:, : data.shape[1]])

    def offset_in(self, data: Bytes, run: int, offset: int) -> int:
        """Where a device put what stands for this byte of the reference."""
        sources, size = self.sources(data).reshape(len(data), -1), self.rows.element_size
        return int(sources[run, offset // size]) % sources.shape[1] * size + offset % size
