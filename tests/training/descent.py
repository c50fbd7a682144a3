"""Gradient descent by Adam, along the principal axes of each array's gradients (Vyas and others' SOAP).

That suits features which are closely bound up with each other.
"""

import numpy as np

MEAN, SQUARE, AXES = 0.1, 0.01, 0.005
"""The share of each gradient in the running means: of itself, of its square, and of its covariances."""
REALIGNING = 25
"""The axes are found again after so many steps."""
DAMPING = 0.01
"""An axis whose gradients are less than this share of the usual is taken to have none."""


class _Part:
    def __init__(self, array):
        self.matrix, self.steps = array.reshape(len(array), -1), 0
        self.mean, self.square = np.zeros_like(self.matrix), np.zeros_like(self.matrix)
        self.covariances = [np.zeros((size, size)) for size in self.matrix.shape]
        self.axes = [np.eye(size, dtype=array.dtype) for size in self.matrix.shape]

    def _realign(self):
        new = [np.linalg.eigh(covariance)[1].astype(self.matrix.dtype) for covariance in self.covariances]
        left, right = ((old.T @ axes) ** 2 for old, axes in zip(self.axes, new, strict=True))
        self.square, self.axes = left.T @ self.square @ right, new

    def descend(self, gradient, rate):
        gradient = gradient.reshape(self.matrix.shape)
        for covariance, factor in zip(self.covariances, (gradient, gradient.T), strict=True):
            covariance += AXES * (factor @ factor.T - covariance)
        self.steps += 1
        if self.steps % REALIGNING == 0:
            self._realign()
        left, right = self.axes
        self.mean += MEAN * (gradient - self.mean)
        self.square += SQUARE * ((left.T @ gradient @ right) ** 2 - self.square)
        spread = np.sqrt(self.square / (1 - (1 - SQUARE) ** self.steps))
        step = left.T @ self.mean @ right / (spread + DAMPING * spread.mean() + 1e-12)
        self.matrix -= rate * (left @ step @ right.T)


class Descent:
    def __init__(self, arrays):
        """They are changed in place."""
        self._parts = [_Part(array) for array in arrays]

    def descend(self, gradients, rate):
        for part, gradient in zip(self._parts, gradients, strict=True):
            part.descend(gradient, rate)
