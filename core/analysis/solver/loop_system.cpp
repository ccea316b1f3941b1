// With Q the loop's transitions, we write I - Q = (I - L) U - R, and Eigen orders the nodes and solves with L and U.
//
// The factors are not Eigen's SparseLU, for two reasons. Its pivots come from subtraction, which loses the chance of
// leaving a loop once that is small: a way out of one in a billion leaves seven digits, and a long climb against the
// odds none. Taking each pivot as the sum of all that leaves its row (Grassmann, Taksar and Heyman, 1985) never
// subtracts. And it can be neither stopped nor held to a budget.
//
// Where the factors would fill up, we keep the backward transitions in R and repeat the solve on what they carry. That
// is Gauss-Seidel, and what is still carried bounds the error.

#include "core/analysis/solver/loop_system.hpp"

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCore>
#include <algorithm>
#include <limits>
#include <numeric>
#include <queue>

namespace dlg {
namespace {

using Matrix = Eigen::SparseMatrix<double, Eigen::RowMajor>;
using Vector = Eigen::VectorXd;
using Order = Eigen::PermutationMatrix<Eigen::Dynamic>;

constexpr std::size_t most_factor_entries = 20'000'000;
constexpr int most_sweeps = 500;
constexpr double negligible = 1e-15;

Matrix matrix_of(const Rows<Transition>& inner) {
  std::vector<Eigen::Triplet<double>> entries;
  for (std::uint32_t from = 0; from < inner.size(); ++from) {
    // The ordering wants a full diagonal. Its values are never read, since a pivot is the sum of the rest of its row.
    entries.emplace_back(from, from, 0);
    for (const auto [to, probability] : inner[from]) {
      entries.emplace_back(from, to, probability);
    }
  }
  Matrix matrix(static_cast<Eigen::Index>(inner.size()), static_cast<Eigen::Index>(inner.size()));
  matrix.setFromTriplets(entries.begin(), entries.end());
  return matrix;
}

// Few enough entries, in the order of elimination that Eigen finds.
Order sparse_order(const Matrix& transitions) {
  Order inverse;
  Eigen::AMDOrdering<int>()(Eigen::SparseMatrix<double>(transitions), inverse);
  return inverse.inverse();
}

// Eliminates one row after another, each against the rows above it.
class Elimination {
 public:
  Elimination(const Matrix& transitions, Vector leaks)
      : transitions_(transitions), leaks_(std::move(leaks)), row_(leaks_.size()), is_used_(leaks_.size()) {}

  // False if it would take more than that much work.
  bool run(Matrix& lower, Matrix& upper, std::uint64_t most_work, Budget& budget) {
    lower = upper = Matrix(transitions_.rows(), transitions_.rows());
    for (int i = 0; i < transitions_.rows(); ++i) {
      const std::uint64_t before = work;
      lower.startVec(i);
      upper.startVec(i);
      reduce_row(i, lower, upper);
      store_row(i, upper);
      budget.spend(20 + 2 * (work - before));
      if (work > most_work ||
          static_cast<std::size_t>(lower.data().size() + upper.data().size()) > most_factor_entries) {
        return false;
      }
    }
    lower.finalize();
    upper.finalize();
    return true;
  }

  std::uint64_t work = 0;

 private:
  void add(int i, int column, double value) {
    if (column != i && !is_used_[column]) {
      is_used_[column] = true;
      row_[column] = 0;
      if (column < i) {
        earlier_.push(column);
      } else {
        later_.push_back(column);
      }
    }
    row_[column] += value;
  }

  void reduce_row(int i, Matrix& lower, const Matrix& upper) {
    for (Matrix::InnerIterator entry(transitions_, i); entry; ++entry) {
      add(i, entry.index(), entry.value());
    }
    while (!earlier_.empty()) {
      const int k = earlier_.top();
      earlier_.pop();
      is_used_[k] = false;
      Matrix::InnerIterator entry(upper, k);
      const double factor = row_[k] / entry.value();
      lower.insertBack(i, k) = -factor;
      leaks_[i] += factor * leaks_[k];
      for (++entry; entry; ++entry, ++work) {
        add(i, entry.index(), -factor * entry.value());
      }
    }
  }

  void store_row(int i, Matrix& upper) {
    std::ranges::sort(later_);
    const double pivot =
        std::accumulate(later_.begin(), later_.end(), leaks_[i], [&](double sum, int j) { return sum + row_[j]; });
    // A way out this unlikely is past what a double can count the visits of.
    if (pivot < 1e-290) {
      throw OverBudget();
    }
    upper.insertBack(i, i) = pivot;
    for (const int j : later_) {
      upper.insertBack(i, j) = -row_[j];
      is_used_[j] = false;
    }
    later_.clear();
  }

  const Matrix& transitions_;
  Vector leaks_;
  std::vector<double> row_;
  std::vector<char> is_used_;
  std::priority_queue<int, std::vector<int>, std::greater<>> earlier_;
  std::vector<int> later_;
};

}  // namespace

struct LoopSystem::Matrices {
  Budget& budget;
  Order order;
  // -L, U and R.
  Matrix lower;
  Matrix upper;
  Matrix rest;
  int sweeps = 1;
  bool is_thin = false;
  Vector inverse_diagonal;

  std::uint64_t entries() const { return upper.rows() + lower.nonZeros() + upper.nonZeros() + rest.nonZeros(); }

  bool factor(const Matrix& transitions, const Vector& leaks, std::uint64_t most_work) {
    order = sparse_order(transitions);
    const Matrix ordered = order * transitions * order.transpose();
    Elimination elimination(ordered, order * leaks);
    rest = Matrix(leaks.size(), leaks.size());
    sweeps = 1;
    const bool is_done = elimination.run(lower, upper, most_work, budget);
    is_thin = is_done && elimination.work <= 30 * entries();
    return is_done;
  }

  // Nodes come to us roughly against the flow, so the reverse order carries most of it in one sweep.
  bool split(const Matrix& transitions, const Vector& leaks) {
    order = Order(Eigen::VectorXi::LinSpaced(leaks.size(), static_cast<int>(leaks.size()) - 1, 0));
    const Matrix ordered = order * transitions * order.transpose();
    lower = Matrix(leaks.size(), leaks.size());
    rest = ordered.triangularView<Eigen::StrictlyLower>();
    const Matrix forward = ordered.triangularView<Eigen::StrictlyUpper>();
    const Vector ones = Vector::Ones(leaks.size());
    const Vector pivots = order * leaks + rest * ones + forward * ones;
    upper = Matrix(pivots.asDiagonal()) - forward;
    Vector unsettled = ones;
    for (sweeps = 0; sweeps < most_sweeps && unsettled.maxCoeff() > negligible; ++sweeps) {
      budget.spend(2 * entries());
      unsettled = upper.triangularView<Eigen::Upper>().solve(Vector(rest * unsettled));
    }
    return sweeps++ < most_sweeps;
  }

  std::vector<double> solve(const std::vector<double>& given, bool transposed) const {
    Vector carried = order * Eigen::Map<const Vector>(given.data(), upper.rows());
    Vector sum = Vector::Zero(upper.rows());
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      budget.spend(50 + 2 * entries());
      if (transposed) {
        upper.transpose().triangularView<Eigen::Lower>().solveInPlace(carried);
        lower.transpose().triangularView<Eigen::UnitUpper>().solveInPlace(carried);
      } else {
        lower.triangularView<Eigen::UnitLower>().solveInPlace(carried);
        upper.triangularView<Eigen::Upper>().solveInPlace(carried);
      }
      sum += carried;
      carried = transposed ? Vector(rest.transpose() * carried) : Vector(rest * carried);
    }
    sum = order.transpose() * sum;
    return {sum.begin(), sum.end()};
  }

  // The inverse's entries where the factors have theirs need only each other (Takahashi, Fagan and Chen, 1973), so the
  // whole diagonal costs about one more elimination instead of a solve for each node.
  void invert_diagonal() {
    budget.spend(100 * entries());
    const Matrix columns = lower.transpose();
    // Z(k, i) at (i, k) of the one, and Z(i, j) at (i, j) of the other.
    Matrix below = upper;
    Matrix above = columns;
    const auto inverse = [&](int k, int j) { return k >= j ? below.coeff(j, k) : above.coeff(k, j); };
    for (auto i = static_cast<int>(upper.rows()); i-- > 0;) {
      const double pivot = Matrix::InnerIterator(upper, i).value();
      below.row(i) *= 0;
      above.row(i) *= 0;
      double diagonal = 1;
      for (Matrix::InnerIterator u = ++Matrix::InnerIterator(upper, i); u; ++u) {
        double& z_ki = below.coeffRef(i, u.index());
        for (Matrix::InnerIterator l(columns, i), z_ij(above, i); l; ++l, ++z_ij) {
          const double z_kj = inverse(u.index(), l.index());
          z_ki -= z_kj * l.value();
          z_ij.valueRef() -= u.value() * z_kj / pivot;
        }
        diagonal -= u.value() * z_ki;
      }
      below.coeffRef(i, i) = diagonal / pivot;
    }
    inverse_diagonal = order.transpose() * Vector(below.diagonal());
  }
};

LoopSystem::LoopSystem(const Rows<Transition>& inner, const std::vector<double>& leaks, Budget& budget)
    : matrices_(new Matrices{budget}) {
  budget.spend(2000 + 150 * inner.item_count());
  const Matrix transitions = matrix_of(inner);
  const Vector leaving = Eigen::Map<const Vector>(leaks.data(), transitions.rows());
  const std::uint64_t cheap = 10'000'000 + 30 * transitions.nonZeros();
  if (!matrices_->factor(transitions, leaving, cheap) && !matrices_->split(transitions, leaving) &&
      !matrices_->factor(transitions, leaving, std::numeric_limits<std::uint64_t>::max())) {
    throw OverBudget();
  }
}

LoopSystem::~LoopSystem() = default;

std::vector<double> LoopSystem::visits(const std::vector<double>& entering) const {
  return matrices_->solve(entering, true);
}
std::vector<double> LoopSystem::totals(const std::vector<double>& gains) const {
  return matrices_->solve(gains, false);
}

double LoopSystem::own_visits(std::uint32_t node) {
  if (!matrices_->is_thin) {
    std::vector<double> entering(matrices_->upper.rows());
    entering[node] = 1;
    return visits(entering)[node];
  }
  if (matrices_->inverse_diagonal.size() == 0) {
    matrices_->invert_diagonal();
  }
  return matrices_->inverse_diagonal[node];
}

}  // namespace dlg
