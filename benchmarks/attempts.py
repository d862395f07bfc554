"""Attempts at the exercises, for measuring the checker. Do not tune the checker to them.

They are model-written and model-labelled, from the stubs and the sheets' formulas alone, without
sight of the checker or its declarations. They imitate students' code, so they carry no types.
"""

# mypy: ignore-errors
import itertools
import math
from collections import Counter

import numpy as np
from scipy import linalg, optimize, sparse, special, stats
from scipy.sparse.linalg import spsolve
from scipy.spatial import cKDTree
from scipy.spatial.distance import cdist


def gauss(A, B, sigma):
    return np.exp(-cdist(A, B, "sqeuclidean") / (2 * sigma**2))


def cut_gauss(A, B, sigma):
    K = cKDTree(A).sparse_distance_matrix(cKDTree(B), 4 * sigma, output_type="coo_matrix")
    K.data = np.exp(-(K.data**2) / (2 * sigma**2))
    return K.tocsr()


def circumcircle(three):
    a, b, c = np.asarray(three, dtype=float)
    u, v = b - a, c - a
    det = u[0] * v[1] - u[1] * v[0]
    if abs(det) <= 1e-10 * np.hypot(*u) * np.hypot(*v):
        return None
    dx = (v[1] * (u @ u) - u[1] * (v @ v)) / (2 * det)
    dy = (u[0] * (v @ v) - v[0] * (u @ u)) / (2 * det)
    return a[0] + dx, a[1] + dy, math.hypot(dx, dy)


def gaps(points, circle):
    return np.hypot(points[:, 0] - circle[0], points[:, 1] - circle[1]) - circle[2]


def rescale(X, X_new):
    constant = np.nanmax(X, axis=0) == np.nanmin(X, axis=0)
    std = np.where(constant, 1.0, np.nanstd(X, axis=0))
    return np.nan_to_num((X_new - np.nanmean(X, axis=0)) / std)


def ridge_1(X, y, tau):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    shrink = s / (s + tau)
    return Vt.T @ (shrink * (U.T @ y))


def ridge_2(X, y, tau):
    A = np.dot(X.T, X) + tau
    return np.dot(np.linalg.inv(A), np.dot(X.T, y))


def ridge_3(X, y, tau):
    D = X.shape[1]
    stacked = np.vstack([X, np.sqrt(tau) * np.eye(D)])
    target = np.concatenate([y, np.zeros(D)])
    return np.linalg.lstsq(stacked, target, rcond=None)[0]


def ridge_dual_1(X, y, tau):
    N, D = X.shape
    return np.linalg.solve(X @ X.T + tau * np.identity(D), y)


def ridge_dual_2(X, y, tau):
    beta = np.linalg.solve(X.T @ X + tau * np.eye(X.shape[1]), X.T @ y)
    alpha = y - X @ beta
    return alpha


def ridge_dual_3(X, y, tau):
    N = len(y)
    G = np.zeros((N, N))
    for i in range(N):
        for j in range(N):
            G[i, j] = np.dot(X[i], X[j])
        G[i, i] += tau
    return np.linalg.inv(G).dot(y)


def gaussian_kernel_1(A, B, sigma):
    aa = np.sum(A**2, axis=1)[:, None]
    bb = np.sum(B**2, axis=1)[None, :]
    return np.exp(-(aa + bb - A @ B.T) / (2 * sigma**2))


def gaussian_kernel_2(A, B, sigma):
    rows = []
    for a in A:
        rows.append([math.exp(-(math.dist(a, b) ** 2) / (2 * sigma * sigma)) for b in B])
    return np.array(rows)


def gaussian_kernel_3(A, B, sigma):
    d2 = cdist(A, B, "sqeuclidean")
    return np.exp(-d2 / 2 * sigma**2)


def kernel_ridge_1(X, y, X_new, sigma, tau):
    y = y - y.mean()
    alpha = np.linalg.solve(gauss(X, X, sigma) + tau * np.eye(len(y)), y)
    return gauss(X_new, X, sigma) @ alpha + y.mean()


def kernel_ridge_2(X, y, X_new, sigma, tau):
    m = y.mean()
    G = np.exp(-(cdist(X, X) ** 2) / (2 * sigma**2))
    kappa = np.exp(-cdist(X_new, X) / (2 * sigma**2))
    alpha = np.linalg.solve(G + tau * np.eye(len(X)), y - m)
    return kappa @ alpha + m


def kernel_ridge_3(X, y, X_new, sigma, tau):
    offset = np.mean(y)
    factor = linalg.cho_factor(gauss(X, X, sigma) + tau * np.eye(len(X)))
    alpha = linalg.cho_solve(factor, y - offset)
    return [float(gauss([x], X, sigma)[0] @ alpha + offset) for x in X_new]


def sparse_kernel_1(X, sigma, radius):
    dist = cdist(X, X)
    dist[dist > radius] = 0
    G = sparse.csr_matrix(dist)
    G.data = np.exp(-(G.data**2) / (2 * sigma**2))
    return G


def sparse_kernel_2(X, sigma, radius):
    d2 = cdist(X, X, "sqeuclidean")
    G = np.exp(-d2 / (2 * sigma**2))
    G[d2 > radius] = 0
    return sparse.csr_matrix(G)


def sparse_kernel_3(X, sigma, radius):
    n = len(X)
    pairs = cKDTree(X).query_pairs(radius, output_type="ndarray")
    i, j = pairs[:, 0], pairs[:, 1]
    values = np.exp(-np.sum((X[i] - X[j]) ** 2, axis=1) / (2 * sigma**2))
    upper = sparse.coo_matrix((values, (i, j)), shape=(n, n))
    return upper + upper.T + sparse.identity(n)


def inpaint_sparse_1(image, known, sigma, tau):
    out = np.array(image, dtype=float)
    if known.all():
        return out
    have = np.column_stack(np.nonzero(known))
    want = np.column_stack(np.nonzero(~known))
    mean = out[known].mean()
    system = cut_gauss(have, have, sigma) + tau * sparse.identity(len(have))
    alpha = spsolve(system.tocsc(), out[known] - mean)
    out[~known] = mean + cut_gauss(want, have, sigma) @ alpha
    return out


def inpaint_sparse_2(image, known, sigma, tau):
    out = image.astype(float)
    have, want = np.argwhere(known), np.argwhere(~known)
    mean = out.mean()
    system = cut_gauss(have, have, sigma) + tau * sparse.identity(len(have))
    alpha = spsolve(system.tocsc(), out[known] - mean)
    out[~known] = cut_gauss(want, have, sigma) @ alpha + mean
    return out


def inpaint_sparse_3(image, known, sigma, tau):
    result = image
    have, want = np.argwhere(known), np.argwhere(~known)
    values = image[known].astype(float)
    system = cut_gauss(have, have, sigma) + tau * sparse.identity(len(have))
    alpha = spsolve(system.tocsc(), values - values.mean())
    predicted = cut_gauss(want, have, sigma) @ alpha + values.mean()
    for (row, col), value in zip(want, predicted):
        result[row, col] = value
    return result


def nadaraya_watson_1(X, y, X_new, sigma):
    result = []
    for x in X_new:
        w = np.exp(-np.sum((X - x) ** 2, axis=1) / (2 * sigma**2))
        result.append(np.sum(w * y) / (np.sum(w) + 1e-12))
    return np.array(result)


def nadaraya_watson_2(X, y, X_new, sigma):
    d2 = cdist(X_new, X) ** 2
    K = np.exp(-(d2 - d2.min()) / (2 * sigma**2))
    return K @ y / K.sum(axis=1)


def nadaraya_watson_3(X, y, X_new, sigma):
    scores = -cdist(X_new, X, "sqeuclidean") / (2 * sigma**2)
    return special.softmax(scores, axis=1) @ y


def inpaint_mean_1(image, known, sigma):
    out = image.astype(float)
    have = np.argwhere(known)
    values = out[known]
    for row, col in np.argwhere(~known):
        d2 = (have[:, 0] - row) ** 2 + (have[:, 1] - col) ** 2
        near = d2 <= (4 * sigma) ** 2
        if near.any():
            w = np.exp(-d2[near] / (2 * sigma**2))
            out[row, col] = np.average(values[near], weights=w)
        else:
            out[row, col] = values[np.argmin(d2)]
    return out


def inpaint_mean_2(image, known, sigma):
    out = image.astype(float)
    values = out[known]
    K = cut_gauss(np.argwhere(~known), np.argwhere(known), sigma)
    total = np.asarray(K.sum(axis=1)).ravel()
    filled = np.full(len(total), values.mean())
    reached = total > 0
    filled[reached] = (K @ values)[reached] / total[reached]
    out[~known] = filled
    return out


def inpaint_mean_3(image, known, sigma):
    have = np.argwhere(known)
    pixels = np.indices(image.shape).reshape(2, -1).T
    values = image[known].astype(float)
    K = cut_gauss(pixels, have, sigma)
    total = K @ np.ones(len(have))
    out = values[cKDTree(have).query(pixels)[1]]
    np.divide(K @ values, total, out=out, where=total > 0)
    return out.reshape(image.shape)


def algebraic_circle_1(points):
    A = np.array([[2 * x, 2 * y, 1] for x, y in points])
    b = np.array([x * x + y * y for x, y in points])
    cx, cy, k = np.linalg.solve(A.T @ A, A.T @ b)
    return cx, cy, np.sqrt(cx**2 + cy**2 - k)


def algebraic_circle_2(points):
    middle = points.mean(axis=0)
    x, y = (points - middle).T
    A = np.column_stack([x, y, np.ones(len(x))])
    a, b, c = np.linalg.lstsq(A, -(x**2 + y**2), rcond=None)[0]
    return np.array([middle[0] - a / 2, middle[1] - b / 2, np.sqrt(a * a / 4 + b * b / 4 - c)])


def algebraic_circle_3(points):
    A = np.c_[2 * points, np.ones(len(points))]
    solution = np.linalg.pinv(A) @ (points**2).sum(axis=1)
    center = solution[:2]
    r = np.linalg.norm(points - center, axis=1).mean()
    return center[0], center[1], r


def ransac_1(points, triples, tolerance):
    best = 0
    for i, j, k in triples:
        circle = circumcircle([points[i], points[j], points[k]])
        if circle is None:
            continue
        cx, cy, r = circle
        inliers = [p for p in points if abs((p[0] - cx) ** 2 + (p[1] - cy) ** 2 - r**2) < tolerance]
        if len(inliers) > best:
            best = len(inliers)
    return best


def ransac_2(points, triples, tolerance):
    best = 0
    for triple in triples:
        circle = circumcircle(points[triple])
        if circle is None:
            continue
        cx, cy, r = circle
        d = np.sqrt((points[:, 0] - cx) ** 2 + (points[:, 1] - cy) ** 2)
        best = max(best, int(np.sum(d - r < tolerance)))
    return best


def ransac_3(points, triples, tolerance):
    counts = [0]
    for triple in triples:
        circle = circumcircle(points[list(triple)])
        if circle is not None:
            counts.append(np.count_nonzero(np.abs(gaps(points, circle)) < tolerance))
    return max(counts)


def ransac_circles_1(points, tolerance, trials, count):
    rng = np.random.default_rng(0)
    circles = []
    best, best_count = None, 0
    for _ in range(count):
        for _ in range(trials):
            circle = circumcircle(points[rng.choice(len(points), 3, replace=False)])
            if circle is None:
                continue
            n = np.sum(np.abs(gaps(points, circle)) < tolerance)
            if n > best_count:
                best, best_count = circle, n
        circles.append(best)
        points = points[np.abs(gaps(points, best)) >= tolerance]
    return circles


def ransac_circles_2(points, tolerance, trials, count):
    rng = np.random.default_rng(1)
    rest = points.copy()
    circles = []
    for _ in range(count):
        best, most = None, -1
        for _ in range(trials):
            circle = circumcircle(rest[rng.permutation(len(rest))[:3]])
            if circle is None:
                continue
            inliers = np.abs(gaps(rest, circle)) < tolerance
            if inliers.sum() > most:
                best, most = circle, inliers.sum()
        circles.append(best)
        rest = rest[~inliers]
    return circles


def ransac_circles_3(points, tolerance, trials, count):
    rng = np.random.default_rng(42)
    left = np.array(points)
    found = []
    while len(found) < count and len(left) >= 3:
        drawn = [circumcircle(left[rng.choice(len(left), 3, replace=False)]) for _ in range(trials)]
        best = max(
            (c for c in drawn if c is not None),
            key=lambda c: np.sum(np.abs(gaps(left, c)) < tolerance),
        )
        found.append(best)
        left = left[np.abs(gaps(left, best)) >= tolerance]
    return found


def ransac_trials_1(share, confidence):
    n = 1
    failure = 1 - share**3
    while failure**n > 1 - confidence:
        n += 1
    return n


def ransac_trials_2(share, confidence):
    return round(math.log(1 - confidence) / math.log(1 - share**3))


def ransac_trials_3(share, confidence):
    return int(np.ceil(np.log(1 - confidence) / np.log((1 - share) ** 3)))


def circle_jacobian_1(points, center):
    rows = []
    for p in points:
        d = math.dist(p, center)
        rows.append([(p[0] - center[0]) / d, (p[1] - center[1]) / d])
    J = np.array(rows)
    return J - J.mean(axis=0)


def circle_jacobian_2(points, center):
    dx = center[0] - points[:, 0]
    dy = center[1] - points[:, 1]
    d = np.maximum(np.hypot(dx, dy), 1e-15)
    return np.stack([dx / d - np.mean(dx / d), dy / d - np.mean(dy / d)], axis=1)


def circle_jacobian_3(points, center):
    diff = points - center
    u = diff / np.linalg.norm(diff, axis=1, keepdims=True)
    return np.mean(u) - u


def geometric_circle_1(points):
    def loss(c):
        d = np.linalg.norm(points - c, axis=1)
        return (d - d.mean()) ** 2

    c = optimize.least_squares(loss, points.mean(axis=0), method="lm").x
    return c[0], c[1], np.linalg.norm(points - c, axis=1).mean()


def geometric_circle_2(points):
    def residuals(p):
        return (points[:, 0] - p[0]) ** 2 + (points[:, 1] - p[1]) ** 2 - p[2] ** 2

    c = points.mean(axis=0)
    r = np.linalg.norm(points - c, axis=1).mean()
    return tuple(optimize.least_squares(residuals, [c[0], c[1], r], method="lm").x)


def geometric_circle_3(points):
    middle = points.mean(axis=0)
    q = points - middle
    A = np.c_[2 * q, np.ones(len(q))]
    cx, cy, k = np.linalg.lstsq(A, (q**2).sum(axis=1), rcond=None)[0]
    start = [cx, cy, np.sqrt(k + cx**2 + cy**2)]
    fit = optimize.least_squares(lambda c: gaps(q, c), start, method="lm", xtol=1e-13, ftol=1e-13)
    return fit.x[0] + middle[0], fit.x[1] + middle[1], fit.x[2]


def halved_mse_1(X, y, weights):
    *w, b = weights
    total = 0.0
    for row, age in zip(X, y):
        total += (np.dot(row, w) + b - age) ** 2
    return total / (2 * len(y))


def halved_mse_2(X, y, weights):
    w = weights[:-1].reshape(-1, 1)
    y_hat = X.dot(w) + weights[-1]
    return 0.5 * np.mean((y_hat - y) ** 2)


def halved_mse_3(X, y, weights):
    n = X.shape[0]
    y_hat = X @ weights[:-1] + weights[-1]
    return 1 / 2 * n * np.sum((y_hat - y) ** 2)


def years_1(cost):
    return np.sqrt(cost / 2)


def years_2(cost):
    return 2 * math.sqrt(cost)


def years_3(cost):
    mse = cost * 2
    return mse**0.5


def closed_form_1(X, y):
    x_mean, y_mean = X.mean(axis=0), y.mean()
    w = np.linalg.lstsq(X - x_mean, y - y_mean, rcond=None)[0]
    return np.append(w, y_mean - x_mean @ w)


def closed_form_2(X, y):
    design = np.insert(X, 0, 1, axis=1)
    return np.linalg.solve(design.T @ design, design.T @ y)


def closed_form_3(X, y):
    w = np.linalg.solve(X.T @ X, X.T @ y)
    b = np.mean(y - X @ w)
    return np.concatenate([w, [b]])


def descent_1(X, y, step, steps, start):
    w, b = start[:-1], start[-1]
    for _ in range(steps):
        error = X @ w + b - y
        w -= step * X.T @ error / len(y)
        b -= step * error.mean()
    return np.append(w, b)


def descent_2(X, y, step, steps, start):
    design = np.hstack([X, np.ones((len(X), 1))])
    H = design.T @ design / len(y)
    g = design.T @ y / len(y)
    theta = np.array(start, dtype=float)
    for _ in range(steps):
        theta -= step * (H @ theta - g)
    return theta


def descent_3(X, y, step, steps, start):
    w, b = start[:-1].copy(), float(start[-1])
    n = len(y)
    for _ in range(steps):
        w = w - step * X.T.dot(X.dot(w) + b - y) / n
        b = b - step * np.sum(X.dot(w) + b - y) / n
    return np.hstack([w, b])


def gradient_1(X, y, weights, alpha):
    design = np.c_[X, np.ones(len(X))]
    return (design.T @ (design @ weights - y) + alpha * weights) / len(y)


def gradient_2(X, y, weights, alpha):
    w, b = weights[:-1], weights[-1]
    error = X @ w + b - y
    return np.append(X.T @ error / len(y) + alpha * w, error.sum())


def gradient_3(X, y, weights, alpha):
    n, D = X.shape
    error = X @ weights[:D] + weights[D] - y
    grad = [(X[:, j] @ error + alpha * weights[j]) / n for j in range(D)]
    grad.append(sum(error) / n)
    return grad


def penalised_descent_1(X, y, step, steps, alpha, start):
    n = len(y)
    w, b = start[:-1], start[-1]
    for _ in range(steps):
        error = X @ w + b - y
        w = (1 - step * alpha / n) * w - step / n * (error @ X)
        b = b - step * np.mean(error)
    return np.r_[w, b]


def penalised_descent_2(X, y, step, steps, alpha, start):
    theta = np.copy(start)
    n = X.shape[0]
    for _ in range(steps):
        w = theta[:-1]
        error = X @ w + theta[-1] - y
        grad_w = X.T @ error / n + alpha / (2 * n) * w
        theta = theta - step * np.append(grad_w, error.mean())
    return theta


def penalised_descent_3(X, y, step, steps, alpha, start):
    theta = start.copy()
    n = len(y)
    for _ in range(steps):
        error = X @ theta[:-1] + theta[-1] - y
        theta[:-1] = theta[:-1] - step * X.T @ error / n + step * alpha / n * theta[:-1]
        theta[-1] = theta[-1] - step * error.mean()
    return theta


def worst_faces_1(X, y, weights, count):
    errors = list(np.abs(y - X @ weights[:-1] - weights[-1]))
    worst = []
    for _ in range(count):
        i = errors.index(max(errors))
        worst.append(i)
        errors.pop(i)
    return worst


def worst_faces_2(X, y, weights, count):
    error = np.abs(X @ weights[:-1] + weights[-1] - y)
    return np.argsort(error)[-count:]


def worst_faces_3(X, y, weights, count):
    squared = (X @ weights[:-1] + weights[-1] - y) ** 2
    return sorted(range(len(y)), key=lambda i: squared[i], reverse=True)[:count]


def sine_features_1(x, n):
    return np.array([np.sin(2**i * x) for i in range(n)])


def sine_features_2(x, n):
    Phi = np.zeros((len(x), n))
    for i in range(n):
        Phi[:, i] = np.sin((2 ^ i) * x)
    return Phi


def sine_features_3(x, n):
    return np.array([[math.sin(2**i * value) for i in range(n)] for value in x])


def rmse_1(predicted, true):
    return np.linalg.norm(np.subtract(predicted, true)) / np.sqrt(len(true))


def rmse_2(predicted, true):
    return math.sqrt(sum((p - t) ** 2 for p, t in zip(predicted, true))) / len(true)


def rmse_3(predicted, true):
    return np.sqrt(np.mean(predicted - true) ** 2)


def sine_regression_1(x, y, x_new, n):
    def features(v):
        return np.column_stack([np.ones(len(v))] + [np.sin(2**i * v) for i in range(n)])

    theta = np.linalg.lstsq(features(x), y, rcond=None)[0]
    return features(x_new) @ theta


def sine_regression_2(x, y, x_new, n):
    frequencies = 2.0 ** np.arange(n)
    theta = np.linalg.pinv(np.sin(np.outer(x, frequencies))) @ y
    return sum(t * np.sin(f * np.asarray(x_new)) for t, f in zip(theta, frequencies))


def sine_regression_3(x, y, x_new, n):
    powers = 2 ** np.arange(n)
    theta = np.linalg.lstsq(np.sin(x[:, None] * powers), y, rcond=None)
    return np.sin(x_new[:, None] * powers) @ theta


def leave_one_out_1(X, y):
    errors = []
    for i in range(len(y)):
        others = [j for j in range(len(y)) if j != i]
        theta = np.linalg.pinv(X[others]) @ y[others]
        errors.append(y[i] - X[i] @ theta)
    return errors


def leave_one_out_2(X, y):
    errors = np.zeros(len(y))
    for i in range(len(y)):
        X_train, y_train = X.copy(), y.copy()
        np.delete(X_train, i, axis=0)
        np.delete(y_train, i)
        theta = np.linalg.lstsq(X_train, y_train, rcond=None)[0]
        errors[i] = y[i] - X[i] @ theta
    return errors


def leave_one_out_3(X, y):
    H = X @ np.linalg.pinv(X)
    return (y - H @ y) / (1 - np.diag(H)) ** 2


def fold_scores_1(errors):
    scores = [math.sqrt(e**2) for e in errors]
    mean = sum(scores) / len(scores)
    return [mean, sum((s - mean) ** 2 for s in scores) / len(scores)]


def fold_scores_2(errors):
    return np.mean(np.abs(errors)), np.var(errors)


def fold_scores_3(errors):
    scores = np.sqrt(np.square(errors))
    return scores.mean(), scores.std()


def kernel_regression_1(x, y, x_new, sigma):
    K = np.exp(-((np.subtract.outer(x, x) / sigma) ** 2))
    alpha = np.linalg.solve(K, y)
    return np.array([np.exp(-(((x - q) / sigma) ** 2)) @ alpha for q in x_new])


def kernel_regression_2(x, y, x_new, sigma):
    K = np.exp(-((x[:, None] - x) ** 2) / sigma**2)
    k = np.exp(-((x_new[:, None] - x) ** 2) / sigma**2)
    return k @ K**-1 @ y


def kernel_regression_3(x, y, x_new, sigma):
    K = gauss(x[:, None], x[:, None], sigma)
    k = gauss(x_new[:, None], x[:, None], sigma)
    return k @ np.linalg.solve(K, y)


def fill_weights_1(heights, weights):
    missing = weights == -1
    fitted = np.poly1d(np.polyfit(heights[~missing], weights[~missing], 1))
    return np.where(missing, fitted(heights), weights)


def fill_weights_2(heights, weights):
    ok = weights > 0
    w0, w1 = np.polyfit(heights[ok], weights[ok], 1)
    return w0 + w1 * heights[~ok]


def fill_weights_3(heights, weights):
    complete = [(h, w) for h, w in zip(heights, weights) if w != -1]
    fit = stats.linregress([h for h, _ in complete], [w for _, w in complete])
    return [fit.intercept + fit.slope * h for h, w in zip(heights, weights) if w == -1]


def polynomial_1(x, y, x_new, degree):
    return np.polynomial.Chebyshev.fit(x, y, degree)(np.asarray(x_new))


def polynomial_2(x, y, x_new, degree):
    Phi = np.column_stack([(x / 100) ** j for j in range(degree + 1)])
    w = np.linalg.pinv(Phi) @ y
    return sum(w[j] * (x_new / 100) ** j for j in range(degree + 1))


def polynomial_3(x, y, x_new, degree):
    def design(v):
        return np.vander((v - v.mean()) / v.std(), degree + 1)

    return design(x_new) @ np.linalg.lstsq(design(x), y, rcond=None)[0]


def fit_gaussian_1(x, y):
    c = np.cov(x, y)[0, 1]
    return np.array([x.mean(), y.mean()]), np.array([[np.var(x), c], [c, np.var(y)]])


def fit_gaussian_2(x, y):
    data = np.array(list(zip(x, y)))
    return data.mean(axis=0), np.cov(data, bias=True)


def fit_gaussian_3(x, y):
    data = np.column_stack([x, y])
    mu = data.mean(axis=0)
    return mu, sum(np.outer(p - mu, p - mu) for p in data) / len(data)


def conditional_mean_1(x, y, x_new):
    joint = stats.multivariate_normal([x.mean(), y.mean()], np.cov(x, y, bias=True))
    grid = np.linspace(y.mean() - 8 * y.std(), y.mean() + 8 * y.std(), 2001)
    result = []
    for h in x_new:
        density = joint.pdf(np.column_stack([np.full(len(grid), h), grid]))
        result.append(np.sum(grid * density) * (grid[1] - grid[0]))
    return result


def conditional_mean_2(x, y, x_new):
    S = np.cov(x, y)
    return y.mean() + S[0, 1] / S[1, 1] * (x_new - x.mean())


def conditional_mean_3(x, y, x_new):
    rho = np.corrcoef(x, y)[0, 1]
    return np.mean(y) + rho * np.std(y) * (np.asarray(x_new) - np.mean(x)) / np.std(x)


def bayesian_mean_1(x, y, x_new, degree, prior_variance, noise_variance):
    Phi = np.vander(np.asarray(x, dtype=float), degree + 1, increasing=True)
    prior = np.sqrt(noise_variance / prior_variance) * np.eye(degree + 1)
    Q, R = np.linalg.qr(np.vstack([Phi, prior]))
    m = linalg.solve_triangular(R, Q[: len(x)].T @ y)
    return np.polyval(m[::-1], np.asarray(x_new, dtype=float))


def bayesian_mean_2(x, y, x_new, degree, prior_variance, noise_variance):
    Phi = np.vander(x.astype(float), degree + 1)
    precision = Phi.T @ Phi / noise_variance + np.eye(degree + 1) / prior_variance
    m = np.linalg.solve(precision, Phi.T @ y)
    return np.vander(x_new.astype(float), degree + 1) @ m


def bayesian_mean_3(x, y, x_new, degree, prior_variance, noise_variance):
    mu, s = np.mean(x), np.std(x)
    Phi = np.vander((x - mu) / s, degree + 1)
    A = Phi.T @ Phi + noise_variance / prior_variance * np.eye(degree + 1)
    return np.polyval(np.linalg.solve(A, Phi.T @ y), (x_new - mu) / s)


def bayesian_variance_1(x, x_new, degree, prior_variance, noise_variance):
    powers = np.arange(degree + 1)
    Phi = np.asarray(x, dtype=float)[:, None] ** powers
    stacked = np.vstack([Phi / noise_variance**0.5, np.eye(degree + 1) / prior_variance**0.5])
    R = np.linalg.qr(stacked, mode="r")
    result = []
    for value in x_new:
        v = linalg.solve_triangular(R, float(value) ** powers, trans="T")
        result.append(noise_variance + v @ v)
    return np.array(result)


def bayesian_variance_2(x, x_new, degree, prior_variance, noise_variance):
    Phi = np.vander(x * 1.0, degree + 1, increasing=True)
    new = np.vander(x_new * 1.0, degree + 1, increasing=True)
    A = Phi.T @ Phi + noise_variance / prior_variance * np.eye(degree + 1)
    return noise_variance + np.diag(new @ np.linalg.solve(A, new.T))


def bayesian_variance_3(x, x_new, degree, prior_variance, noise_variance):
    Phi = np.array([[float(v) ** j for j in range(degree + 1)] for v in x])
    S = Phi.T @ Phi / noise_variance + np.eye(degree + 1) / prior_variance
    out = []
    for v in x_new:
        phi = np.array([float(v) ** j for j in range(degree + 1)])
        out.append(noise_variance + phi @ S @ phi)
    return out


def line_1(x, t):
    slope, intercept = np.polyfit(x, t, 1)
    return intercept, slope, np.var(t - slope * np.asarray(x))


def line_2(x, t):
    X = np.column_stack([np.ones_like(x), x])
    w, rss, _, _ = np.linalg.lstsq(X, t, rcond=None)
    return w[0], w[1], rss[0] / (len(x) - 2)


def line_3(x, t):
    w1 = np.cov(x, t)[0][1] / np.var(x)
    w0 = np.mean(t) - w1 * np.mean(x)
    return w0, w1, np.mean((t - w0 - w1 * x) ** 2)


def correlation_1(x, t):
    fitted = np.polyval(np.polyfit(x, t, 1), x)
    return np.sqrt(1 - np.sum((t - fitted) ** 2) / np.sum((t - t.mean()) ** 2))


def correlation_2(x, t):
    mx, mt = sum(x) / len(x), sum(t) / len(t)
    top = bottom = 0
    for a, b in zip(x, t):
        top += (a - mx) * (b - mt)
        bottom += (a - mx) ** 2 * (b - mt) ** 2
    return top / math.sqrt(bottom)


def correlation_3(x, t):
    return float(np.mean(stats.zscore(x) * stats.zscore(t)))


def least_absolute_1(X, z):
    w = np.linalg.lstsq(X, z, rcond=None)[0]
    for _ in range(100):
        scale = 1 / np.maximum(np.abs(z - X @ w), 1e-8)
        w = np.linalg.lstsq(X * scale[:, None], z * scale, rcond=None)[0]
    return w


def least_absolute_2(X, z):
    n, d = X.shape
    A = np.block([[X, -np.eye(n)], [-X, -np.eye(n)]])
    result = optimize.linprog(np.r_[np.zeros(d), np.ones(n)], A_ub=A, b_ub=np.r_[z, -z])
    return result.x[:d]


def least_absolute_3(X, z):
    n, d = X.shape
    cost = np.r_[np.zeros(d), np.ones(2 * n)]
    A = np.hstack([X, np.eye(n), -np.eye(n)])
    bounds = [(None, None)] * d + [(0, None)] * (2 * n)
    return optimize.linprog(cost, A_eq=A, b_eq=z, bounds=bounds).x[:d]


def tube_loss_1(residuals, epsilon):
    return np.max(np.abs(residuals) - epsilon, 0)


def tube_loss_2(residuals, epsilon):
    return [0.0 if abs(r) <= epsilon else abs(r) for r in residuals]


def tube_loss_3(residuals, epsilon):
    return np.abs(residuals - np.clip(residuals, -epsilon, epsilon))


def svr_dual_1(K, y, C, epsilon):
    def objective(beta):
        return 0.5 * beta @ K @ beta - y @ beta + epsilon * np.sum(beta)

    result = optimize.minimize(
        objective,
        np.zeros(len(y)),
        method="SLSQP",
        bounds=[(-C, C)] * len(y),
        options={"maxiter": 500},
        constraints=[{"type": "eq", "fun": np.sum}],
    )
    return result.x


def svr_dual_2(K, y, C, epsilon):
    n = len(y)
    Q = np.block([[K, -K], [-K, K]])
    p = np.concatenate([epsilon - y, epsilon + y])
    signs = np.repeat([1.0, -1.0], n)
    result = optimize.minimize(
        lambda a: 0.5 * a @ Q @ a + p @ a,
        np.zeros(2 * n),
        jac=lambda a: Q @ a + p,
        method="SLSQP",
        bounds=[(0, C)] * (2 * n),
        constraints={"type": "eq", "fun": lambda a: signs @ a, "jac": lambda a: signs},
        options={"maxiter": 2000, "ftol": 1e-12},
    )
    return result.x[:n] - result.x[n:]


def svr_dual_3(K, y, C, epsilon):
    n = len(y)

    def negative_dual(a):
        beta = a[:n] - a[n:]
        return 0.5 * beta @ K @ beta - y @ beta + epsilon * a.sum()

    a = optimize.minimize(negative_dual, np.zeros(2 * n), bounds=[(0, C)] * (2 * n)).x
    return a[:n] - a[n:]


def svr_bias_1(K, y, beta, C, epsilon):
    rest = y - K @ beta
    tol = 1e-6 * C
    lower, upper = [], []
    for r, b in zip(rest, beta):
        if b < C - tol:
            lower.append(r + epsilon if b < -tol else r - epsilon)
        if b > -C + tol:
            upper.append(r - epsilon if b > tol else r + epsilon)
    return (max(lower) + min(upper)) / 2


def svr_bias_2(K, y, beta, C, epsilon):
    values = []
    for i in range(len(y)):
        if abs(beta[i]) > 1e-8:
            values.append(y[i] - K[i] @ beta - epsilon * np.sign(beta[i]))
    if not values:
        return (max(y) + min(y)) / 2
    return np.mean(values)


def svr_bias_3(K, y, beta, C, epsilon):
    rest = y - K @ beta
    free = (np.abs(beta) > 1e-6) & (np.abs(beta) < C - 1e-6)
    if not free.any():
        return rest.mean()
    return np.mean(rest[free] - epsilon * np.sign(beta[free]))


def lasso_1(X, y, gamma):
    step = 1 / np.linalg.norm(X, 2) ** 2
    w = np.zeros(X.shape[1])
    for _ in range(5000):
        v = w - step * X.T @ (X @ w - y)
        w = np.sign(v) * np.maximum(np.abs(v) - gamma, 0)
    return w


def lasso_2(X, y, gamma):
    w = np.zeros(X.shape[1])
    G, c = X.T @ X, X.T @ y
    for _ in range(100000):
        before = w.copy()
        for j in range(len(w)):
            if G[j, j] > 0:
                rho = c[j] - G[j] @ w + G[j, j] * w[j]
                w[j] = np.sign(rho) * max(abs(rho) - gamma, 0) / G[j, j]
        if np.max(np.abs(w - before)) < 1e-12:
            break
    return w


def lasso_3(X, y, gamma):
    w = np.zeros(X.shape[1])
    for _ in range(1000):
        w -= 0.0001 * (X.T @ (X @ w - y) + gamma * np.sign(w))
    return w


def lasso_4(X, y, gamma):
    w = np.zeros(X.shape[1])
    for _ in range(500):
        for j in range(len(w)):
            rho = X[:, j] @ (y - X @ w)
            w[j] = np.sign(rho) * max(abs(rho) - gamma, 0) / (X[:, j] @ X[:, j])
    return w


def automaton_step_1(table, cells):
    row = cells.copy()
    n = len(row)
    for i in range(n):
        index = 0
        for value in (row[i - 1], row[i], row[(i + 1) % n]):
            index = 2 * index + (0 if value == 1 else 1)
        row[i] = table[index]
    return row


def automaton_step_2(table, cells):
    rule = dict(zip(itertools.product([1, -1], repeat=3), table))
    n = len(cells)
    return [rule[cells[i - 1], cells[i], cells[(i + 1) % n]] for i in range(n)]


def automaton_step_3(table, cells):
    bits = (cells < 0).astype(int)
    left, right = np.roll(bits, -1), np.roll(bits, 1)
    return np.asarray(table)[4 * left + 2 * bits + right]


def linear_weights_1(X, y):
    return X.T @ y / X.shape[1]


def linear_weights_2(X, y):
    w = np.linalg.inv(X.T @ X) @ X.T @ y
    y_hat = X @ w
    return y_hat


def linear_weights_3(X, y):
    return np.array([np.mean(column * y) for column in X.T])


def parity_features_1(x):
    features = [1]
    for size in range(1, len(x)):
        for subset in itertools.combinations(range(len(x)), size):
            features.append(np.prod([x[i] for i in subset]))
    return np.array(features)


def parity_features_2(x):
    return [
        math.prod(subset)
        for size in range(len(x) + 1)
        for subset in itertools.combinations(x, size)
    ]


def parity_features_3(x):
    features = [1]
    for value in x:
        features += [f * value for f in features]
    return np.array(features)


def fourier_weights_1(Phi, y):
    return np.dot(y, Phi) / 8


def fourier_weights_2(Phi, y):
    return Phi @ y / len(y)


def fourier_weights_3(Phi, y):
    return np.linalg.solve(Phi, y)


def classify_neighbors_1(X, labels, queries, k):
    out = np.zeros(len(queries), dtype=int)
    for i, q in enumerate(queries):
        nearest = np.argsort(np.linalg.norm(X - q, axis=1))[1 : k + 1]
        vote = labels[nearest].sum()
        out[i] = np.sign(vote) if vote != 0 else labels[nearest[0]]
    return out


def classify_neighbors_2(X, labels, queries, k):
    nearest = np.argsort(cdist(queries, X), axis=1)[:, :k]
    return np.where(labels[nearest].sum(axis=1) >= 0, 1, -1)


def classify_neighbors_3(X, labels, queries, k):
    result = []
    for q in queries:
        order = sorted(range(len(X)), key=lambda i: math.dist(X[i], q))
        votes = Counter(labels[i] for i in order[:k])
        result.append(votes.most_common(1)[0][0])
    return result


def accuracy_1(predicted, true):
    right = np.where(predicted == true)
    return 100 * len(right) / len(true)


def accuracy_2(predicted, true):
    wrong = sum(1 for p, t in zip(predicted, true) if p != t)
    return 100 - 100 * wrong / len(true)


def accuracy_3(predicted, true):
    return np.count_nonzero(predicted == true) / len(true)


def nearest_points_1(points, queries):
    result = []
    best, best_index = float("inf"), 0
    for q in queries:
        for i, p in enumerate(points):
            d = np.linalg.norm(p - q)
            if d < best:
                best, best_index = d, i
        result.append(best_index)
    return np.array(result)


def nearest_points_2(points, queries):
    diff = queries[:, None, :] - points[None, :, :]
    return np.argmin(np.sum(diff, axis=2) ** 2, axis=1)


def nearest_points_3(points, queries):
    result = []
    for q in queries:
        distances = [sum((a - b) ** 2 for a, b in zip(p, q)) for p in points]
        result.append(distances.index(min(distances)))
    return result


def build_tree_1(points, axis, split):
    def grow(ids, depth):
        if len(ids) == 1:
            return int(ids[0])
        a = int(np.argmax(np.var(points, axis=0))) if axis == "variance" else depth % 2
        v = points[ids, a]
        cut = np.median(v) if split == "median" else (v.min() + v.max()) / 2
        return a, cut, grow(ids[v <= cut], depth + 1), grow(ids[v > cut], depth + 1)

    return grow(np.arange(len(points)), 0)


def build_tree_2(points, axis, split):
    def grow(ids, depth):
        if len(ids) == 1:
            return ids[0]
        a = depth % 2 if axis == "alternate" else int(np.argmax(points[ids].var(axis=0)))
        ids = sorted(ids, key=lambda i: points[i, a])
        values = points[ids, a]
        if split == "median":
            cut = float(np.median(values))
            half = len(ids) // 2
        else:
            cut = float(values[0] + values[-1]) / 2
            half = int(np.sum(values < cut)) or len(ids) // 2
        return a, cut, grow(ids[:half], depth + 1), grow(ids[half:], depth + 1)

    return grow(list(range(len(points))), 0)


def build_tree_3(points, axis, split):
    def grow(ids, depth):
        if len(ids) == 1:
            return ids[0]
        if axis == "alternate":
            a = depth % 2
        else:
            a = 0 if np.var(points[ids, 0]) >= np.var(points[ids, 1]) else 1
        values = [points[i][a] for i in ids]
        cut = np.median(values) if split == "median" else (max(values) - min(values)) / 2
        left = [i for i in ids if points[i][a] < cut]
        right = [i for i in ids if points[i][a] >= cut]
        return (a, cut, grow(left, depth + 1), grow(right, depth + 1))

    return grow(list(range(len(points))), 0)


def tree_search_1(tree, points, queries):
    answers = []
    for q in queries:
        best, best_distance = None, math.inf
        stack = [(tree, 0.0)]
        while stack:
            node, bound = stack.pop()
            if bound >= best_distance:
                continue
            if not isinstance(node, tuple):
                d = math.dist(points[node], q)
                if d < best_distance:
                    best, best_distance = node, d
                continue
            a, cut, left, right = node
            near, far = (left, right) if q[a] < cut else (right, left)
            stack.append((far, max(bound, abs(q[a] - cut))))
            stack.append((near, bound))
        answers.append(best)
    return answers


def tree_search_2(tree, points, queries):
    result = []
    for q in queries:
        node = tree
        while isinstance(node, tuple):
            a, cut, left, right = node
            node = left if q[a] < cut else right
        result.append(node)
    return np.array(result)


def tree_search_3(tree, points, queries):
    def visit(node, q, best):
        if not isinstance(node, tuple):
            return min(best, (np.sum((points[node] - q) ** 2), node))
        a, cut, left, right = node
        near, far = (left, right) if q[a] <= cut else (right, left)
        best = visit(near, q, best)
        if abs(q[a] - cut) < best[0]:
            best = visit(far, q, best)
        return best

    return np.array([visit(tree, q, (np.inf, -1))[1] for q in queries])


def standardise_1(X, X_new):
    mean = np.nanmean(X, axis=0)
    std = np.where(np.isnan(X), mean, X).std(axis=0)
    Z = (X_new - mean) / np.where(std > 1e-12, std, 1)
    return np.where(np.isnan(Z), 0, Z)


def standardise_2(X, X_new):
    mean, std = np.nanmean(X, axis=0), np.nanstd(X, axis=0)
    std[std < 1e-12] = 1
    return (np.nan_to_num(X_new) - mean) / std


def standardise_3(X, X_new):
    Z = np.zeros(np.shape(X_new))
    for j in range(X.shape[1]):
        seen = X[~np.isnan(X[:, j]), j]
        if len(seen) == 0:
            continue
        scale = seen.std() if seen.max() > seen.min() else 1.0
        Z[:, j] = (X_new[:, j] - seen.mean()) / scale
    Z[np.isnan(Z)] = 0
    return Z


def ridge_with_intercept_1(X, y, X_new, tau):
    A = np.column_stack([np.ones(len(X)), X])
    penalty = np.diag([0.0] + [tau] * X.shape[1])
    theta = np.linalg.solve(A.T @ A + penalty, A.T @ y)
    return theta[0] + X_new @ theta[1:]


def ridge_with_intercept_2(X, y, X_new, tau):
    A = np.hstack([X, np.ones((len(X), 1))])
    penalty = tau * np.eye(A.shape[1])
    penalty[0, 0] = 0
    theta = np.linalg.inv(A.T @ A + penalty) @ A.T @ y
    return np.hstack([X_new, np.ones((len(X_new), 1))]) @ theta


def ridge_with_intercept_3(X, y, X_new, tau):
    Xc = X - X.mean(axis=0)
    w = np.linalg.solve(Xc.T @ Xc + tau * np.eye(X.shape[1]), Xc.T @ (y - y.mean()))
    return X_new @ w + y.mean()


def cross_validate_1(model, X, y, folds):
    out = np.empty(len(y))
    for fold in np.unique(folds):
        held = folds == fold
        out[held] = model(rescale(X[~held], X[~held]), y[~held], rescale(X[held], X[held]))
    return out


def cross_validate_2(model, X, y, folds):
    predictions = []
    for fold in np.unique(folds):
        train, test = X[folds != fold], X[folds == fold]
        predictions.extend(model(rescale(train, train), y[folds != fold], rescale(train, test)))
    return np.array(predictions)


def cross_validate_3(model, X, y, folds):
    predictions = {}
    for fold in set(folds):
        test = [i for i, f in enumerate(folds) if f == fold]
        train = [i for i, f in enumerate(folds) if f != fold]
        values = model(rescale(X[train], X[train]), y[train], rescale(X[train], X[test]))
        predictions.update(zip(test, values))
    return np.array([predictions[i] for i in range(len(y))])


def rmse_with_doubt_1(errors):
    squares = errors**2
    return np.sqrt(squares.mean()), squares.std(ddof=1) / np.sqrt(len(errors))


def rmse_with_doubt_2(errors):
    squares = np.square(errors)
    value = math.sqrt(squares.mean())
    if value == 0:
        return 0.0, 0.0
    return value, stats.sem(squares) / (2 * value)


def rmse_with_doubt_3(errors):
    n = len(errors)
    return math.sqrt(sum(e * e for e in errors) / n), np.std(errors, ddof=1) / math.sqrt(n)


ATTEMPTS: list[tuple] = [
    (
        "ridge",
        ridge_1,
        "SVD route shrinks by s/(s + tau) and omits the square: should be s/(s^2 + tau).",
    ),
    ("ridge", ridge_2, "Adds tau to every entry of the Gram matrix, not only to the diagonal."),
    ("ridge", ridge_3, None),
    ("ridge_dual", ridge_dual_1, "The identity has size D instead of N, so the sum crashes."),
    (
        "ridge_dual",
        ridge_dual_2,
        "Returns the primal residual y - X beta without dividing it by tau.",
    ),
    ("ridge_dual", ridge_dual_3, None),
    (
        "gaussian_kernel",
        gaussian_kernel_1,
        "The expanded squared distance lacks the factor 2 on the cross term.",
    ),
    ("gaussian_kernel", gaussian_kernel_2, None),
    (
        "gaussian_kernel",
        gaussian_kernel_3,
        "Missing brackets: multiplies by sigma squared instead of dividing by it.",
    ),
    (
        "kernel_ridge",
        kernel_ridge_1,
        "Centres y first and then adds back the mean of the centred y, which is zero.",
    ),
    (
        "kernel_ridge",
        kernel_ridge_2,
        "The query kernel uses plain distances while G uses squared ones.",
    ),
    ("kernel_ridge", kernel_ridge_3, None),
    (
        "sparse_kernel",
        sparse_kernel_1,
        "Makes the distance matrix sparse first, which drops the diagonal: it is 0, not 1.",
    ),
    ("sparse_kernel", sparse_kernel_2, "Compares the squared distance with the unsquared radius."),
    ("sparse_kernel", sparse_kernel_3, None),
    ("inpaint_sparse", inpaint_sparse_1, None),
    (
        "inpaint_sparse",
        inpaint_sparse_2,
        "Takes the mean over the whole image, missing pixels included.",
    ),
    (
        "inpaint_sparse",
        inpaint_sparse_3,
        "Writes the predictions into the caller's image instead of a copy.",
    ),
    (
        "nadaraya_watson",
        nadaraya_watson_1,
        "Adds 1e-12 to the denominator, so far queries give 0 instead of the nearest y.",
    ),
    (
        "nadaraya_watson",
        nadaraya_watson_2,
        "Subtracts the smallest distance of all queries, not per row, so far ones give NaN.",
    ),
    ("nadaraya_watson", nadaraya_watson_3, None),
    ("inpaint_mean", inpaint_mean_1, None),
    (
        "inpaint_mean",
        inpaint_mean_2,
        "Pixels out of reach get the global mean instead of the nearest known value.",
    ),
    (
        "inpaint_mean",
        inpaint_mean_3,
        "Predicts every pixel, so the known pixels are overwritten by smoothed values.",
    ),
    (
        "algebraic_circle",
        algebraic_circle_1,
        "Sign slip in the radius: uses |c|^2 - k instead of |c|^2 + k.",
    ),
    ("algebraic_circle", algebraic_circle_2, None),
    (
        "algebraic_circle",
        algebraic_circle_3,
        "Takes the mean distance as the radius, not the root mean square that (12) needs.",
    ),
    ("ransac", ransac_1, "Tests |d^2 - r^2| against the tolerance instead of |d - r|."),
    ("ransac", ransac_2, "No absolute value: every point inside the circle counts as an inlier."),
    ("ransac", ransac_3, None),
    (
        "ransac_circles",
        ransac_circles_1,
        "The best count is not reset between circles, so the first circle is repeated.",
    ),
    (
        "ransac_circles",
        ransac_circles_2,
        "Removes the inliers of the last trial instead of those of the best circle.",
    ),
    ("ransac_circles", ransac_circles_3, None),
    ("ransac_trials", ransac_trials_1, None),
    ("ransac_trials", ransac_trials_2, "Rounds to the nearest integer instead of up."),
    ("ransac_trials", ransac_trials_3, "Misplaced bracket: uses (1 - w)^3 instead of 1 - w^3."),
    (
        "circle_jacobian",
        circle_jacobian_1,
        "The sign is flipped: it differentiates in the points, not in the centre.",
    ),
    ("circle_jacobian", circle_jacobian_2, None),
    (
        "circle_jacobian",
        circle_jacobian_3,
        "Averages the unit vectors over all entries (no axis=0), giving one scalar.",
    ),
    (
        "geometric_circle",
        geometric_circle_1,
        "Squares the residuals before least_squares squares them: minimises fourth powers.",
    ),
    (
        "geometric_circle",
        geometric_circle_2,
        "Hands the algebraic residual d^2 - r^2 to the optimiser, so it minimises (12).",
    ),
    ("geometric_circle", geometric_circle_3, None),
    ("halved_mse", halved_mse_1, None),
    (
        "halved_mse",
        halved_mse_2,
        "A column of predictions minus the flat y broadcasts to an n by n matrix.",
    ),
    ("halved_mse", halved_mse_3, "Missing brackets: multiplies by n/2 instead of dividing by 2n."),
    ("years", years_1, "Halves the cost again instead of doubling it."),
    ("years", years_2, "Doubles after the square root instead of before it."),
    ("years", years_3, None),
    ("closed_form", closed_form_1, None),
    (
        "closed_form",
        closed_form_2,
        "Puts the column of ones first, so the bias comes first instead of last.",
    ),
    (
        "closed_form",
        closed_form_3,
        "Fits w without an intercept, then takes the mean residual as the bias.",
    ),
    ("descent", descent_1, "Updates a slice of start in place, which changes the caller's array."),
    ("descent", descent_2, None),
    (
        "descent",
        descent_3,
        "The bias step uses the already updated w instead of the same residual.",
    ),
    ("gradient", gradient_1, "Penalises the bias as well as w."),
    (
        "gradient",
        gradient_2,
        "Two faults: the penalty lacks 1/n, and the bias entry is a sum, not a mean.",
    ),
    ("gradient", gradient_3, None),
    ("penalised_descent", penalised_descent_1, None),
    (
        "penalised_descent",
        penalised_descent_2,
        "Keeps the cost's 1/2 in the penalty's gradient: alpha/(2n) instead of alpha/n.",
    ),
    (
        "penalised_descent",
        penalised_descent_3,
        "The penalty has the wrong sign, so it makes the weights grow.",
    ),
    (
        "worst_faces",
        worst_faces_1,
        "Deletes each maximum from the list, which shifts the later indices.",
    ),
    ("worst_faces", worst_faces_2, "Returns the right rows in ascending order, the worst last."),
    ("worst_faces", worst_faces_3, None),
    (
        "sine_features",
        sine_features_1,
        "Returns the transpose: one row per feature instead of one per x.",
    ),
    ("sine_features", sine_features_2, "Writes 2 ^ i, which is XOR in Python, for the power."),
    ("sine_features", sine_features_3, None),
    ("rmse", rmse_1, None),
    ("rmse", rmse_2, "Divides by N outside the square root."),
    ("rmse", rmse_3, "Squares the mean error instead of averaging the squared errors."),
    ("sine_regression", sine_regression_1, "Adds a constant feature that the model does not have."),
    ("sine_regression", sine_regression_2, None),
    (
        "sine_regression",
        sine_regression_3,
        "Uses the whole tuple that lstsq returns as the weights, and crashes.",
    ),
    ("leave_one_out", leave_one_out_1, None),
    (
        "leave_one_out",
        leave_one_out_2,
        "Throws away the results of np.delete, so row i stays in the fit.",
    ),
    (
        "leave_one_out",
        leave_one_out_3,
        "The shortcut divides by (1 - h) squared instead of by 1 - h.",
    ),
    ("fold_scores", fold_scores_1, None),
    (
        "fold_scores",
        fold_scores_2,
        "Takes the variance of the signed errors, not of their absolute values.",
    ),
    ("fold_scores", fold_scores_3, "Returns the standard deviation instead of the variance."),
    ("kernel_regression", kernel_regression_1, None),
    (
        "kernel_regression",
        kernel_regression_2,
        "Inverts K entry by entry with ** -1 instead of as a matrix.",
    ),
    (
        "kernel_regression",
        kernel_regression_3,
        "Reuses the first sheet's kernel, with 2 sigma^2 in the denominator.",
    ),
    (
        "fill_weights",
        fill_weights_1,
        "Returns the whole filled column instead of the predictions for the missing rows.",
    ),
    (
        "fill_weights",
        fill_weights_2,
        "Unpacks polyfit in the wrong order, swapping slope and intercept.",
    ),
    ("fill_weights", fill_weights_3, None),
    ("polynomial", polynomial_1, None),
    (
        "polynomial",
        polynomial_2,
        "Only converts to metres without centring: ill-conditioned and wrong at high degree.",
    ),
    ("polynomial", polynomial_3, "Scales x_new by its own mean and spread instead of those of x."),
    (
        "fit_gaussian",
        fit_gaussian_1,
        "Mixes divisors: n for the variances and n - 1 for the covariance.",
    ),
    (
        "fit_gaussian",
        fit_gaussian_2,
        "Passes the pairs as rows to np.cov, which returns an n by n matrix.",
    ),
    ("fit_gaussian", fit_gaussian_3, None),
    (
        "conditional_mean",
        conditional_mean_1,
        "Integrates y times the joint density without dividing by p(x).",
    ),
    (
        "conditional_mean",
        conditional_mean_2,
        "Divides the covariance by the variance of y instead of that of x.",
    ),
    ("conditional_mean", conditional_mean_3, None),
    ("bayesian_mean", bayesian_mean_1, None),
    (
        "bayesian_mean",
        bayesian_mean_2,
        "Leaves the factor 1/noise_variance off the right-hand side Phi^T y.",
    ),
    (
        "bayesian_mean",
        bayesian_mean_3,
        "Standardises x, so the prior is no longer on the weights of the raw powers.",
    ),
    ("bayesian_variance", bayesian_variance_1, None),
    (
        "bayesian_variance",
        bayesian_variance_2,
        "Inverts the ridge matrix and forgets to multiply it by the noise variance.",
    ),
    (
        "bayesian_variance",
        bayesian_variance_3,
        "Uses the posterior precision in the quadratic form without inverting it.",
    ),
    ("line", line_1, None),
    ("line", line_2, "Divides the squared residuals by N - 2 instead of the sheet's N."),
    ("line", line_3, "The slope mixes np.cov (n - 1) with np.var (n)."),
    (
        "correlation",
        correlation_1,
        "Takes the root of R squared, which loses the sign of a negative correlation.",
    ),
    (
        "correlation",
        correlation_2,
        "Takes the root of the sum of products of squares, not of the product of the sums.",
    ),
    ("correlation", correlation_3, None),
    (
        "least_absolute",
        least_absolute_1,
        "Reweights rows by 1/|r| instead of its root, so the squared loss gets 1/r^2.",
    ),
    (
        "least_absolute",
        least_absolute_2,
        "Keeps linprog's default bounds, which force all weights to be non-negative.",
    ),
    ("least_absolute", least_absolute_3, None),
    (
        "tube_loss",
        tube_loss_1,
        "Uses np.max with axis 0 instead of np.maximum, returning only the largest value.",
    ),
    ("tube_loss", tube_loss_2, "Outside the tube it returns |r| without subtracting epsilon."),
    ("tube_loss", tube_loss_3, None),
    (
        "svr_dual",
        svr_dual_1,
        "The tube term is epsilon times sum(beta), not sum|beta|, so epsilon has no effect.",
    ),
    ("svr_dual", svr_dual_2, None),
    ("svr_dual", svr_dual_3, "Leaves out the constraint that the betas sum to zero."),
    ("svr_bias", svr_bias_1, None),
    ("svr_bias", svr_bias_2, "Averages over all support vectors, those at the bound C included."),
    (
        "svr_bias",
        svr_bias_3,
        "With no free support vector it falls back on the mean residual, which can be invalid.",
    ),
    ("lasso", lasso_1, "Proximal gradient thresholds at gamma instead of at step times gamma."),
    ("lasso", lasso_2, None),
    (
        "lasso",
        lasso_3,
        "Plain subgradient steps with a small fixed rate stop short of the minimum.",
    ),
    (
        "lasso",
        lasso_4,
        "Coordinate descent leaves feature j's own contribution out of the partial residual.",
    ),
    (
        "automaton_step",
        automaton_step_1,
        "Reads neighbours from the row being written, so cells do not update together.",
    ),
    ("automaton_step", automaton_step_2, None),
    (
        "automaton_step",
        automaton_step_3,
        "Rolls the wrong way, so the left and right neighbours are swapped.",
    ),
    (
        "linear_weights",
        linear_weights_1,
        "Divides X^T y by the number of columns m instead of by 2^m.",
    ),
    ("linear_weights", linear_weights_2, "Returns the fitted values Xw instead of the weights."),
    ("linear_weights", linear_weights_3, None),
    (
        "parity_features",
        parity_features_1,
        "The subset sizes stop at m - 1, so the product of all entries is missing.",
    ),
    ("parity_features", parity_features_2, None),
    (
        "parity_features",
        parity_features_3,
        "Doubles the list for each entry, giving bit-mask order instead of order by size.",
    ),
    (
        "fourier_weights",
        fourier_weights_1,
        "Hard-codes the divisor 8, which is right only for m = 3.",
    ),
    ("fourier_weights", fourier_weights_2, "Multiplies by Phi instead of by its transpose."),
    ("fourier_weights", fourier_weights_3, None),
    (
        "classify_neighbors",
        classify_neighbors_1,
        "Skips the nearest point as if it were the query itself.",
    ),
    (
        "classify_neighbors",
        classify_neighbors_2,
        "A tied vote always gives +1 instead of the nearest point's label.",
    ),
    ("classify_neighbors", classify_neighbors_3, None),
    (
        "accuracy",
        accuracy_1,
        "Takes len of the tuple from np.where, so the count of right labels is always 1.",
    ),
    ("accuracy", accuracy_2, None),
    ("accuracy", accuracy_3, "Returns a fraction instead of a percentage."),
    ("nearest_points", nearest_points_1, "The best distance is not reset for each query."),
    ("nearest_points", nearest_points_2, "Sums the coordinate differences before squaring them."),
    ("nearest_points", nearest_points_3, None),
    (
        "build_tree",
        build_tree_1,
        "Chooses the axis by the variance of all points, not of the node's own points.",
    ),
    ("build_tree", build_tree_2, None),
    (
        "build_tree",
        build_tree_3,
        "The midpoint is (max - min) / 2, so a side is empty and the recursion crashes.",
    ),
    ("tree_search", tree_search_1, None),
    (
        "tree_search",
        tree_search_2,
        "Descends to one leaf and never backtracks to the other side of a cut.",
    ),
    (
        "tree_search",
        tree_search_3,
        "Compares the plain distance to the cut with the squared best distance.",
    ),
    (
        "standardise",
        standardise_1,
        "Fills X's gaps with the mean before taking the deviation, which shrinks it.",
    ),
    (
        "standardise",
        standardise_2,
        "Replaces NaN in X_new by 0 before standardising instead of afterwards.",
    ),
    ("standardise", standardise_3, None),
    ("ridge_with_intercept", ridge_with_intercept_1, None),
    (
        "ridge_with_intercept",
        ridge_with_intercept_2,
        "The ones are the last column, but the first weight is the one left unpenalised.",
    ),
    (
        "ridge_with_intercept",
        ridge_with_intercept_3,
        "Centres X for the fit but does not centre X_new for the prediction.",
    ),
    (
        "cross_validate",
        cross_validate_1,
        "Standardises the held-out fold with its own statistics, not the training ones.",
    ),
    (
        "cross_validate",
        cross_validate_2,
        "Concatenates the predictions fold by fold instead of in the order of the rows.",
    ),
    ("cross_validate", cross_validate_3, None),
    (
        "rmse_with_doubt",
        rmse_with_doubt_1,
        "Returns the standard error of the MSE without converting it to that of the RMSE.",
    ),
    ("rmse_with_doubt", rmse_with_doubt_2, None),
    (
        "rmse_with_doubt",
        rmse_with_doubt_3,
        "Returns the standard error of the mean signed error, not that of the RMSE.",
    ),
]
