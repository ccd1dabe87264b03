#include "proto/query/diff/side_by_side.h"

#include "proto/document/convert/transcode.h"
#include "proto/document/lens/json_text.h"
#include "proto/document/lens/tensor.h"
#include "proto/document/path/path.h"
#include "proto/query/diff/align.h"
#include "proto/query/diff/fingerprint.h"

#include <QRegularExpression>

namespace pg {
namespace {

constexpr Offset mostContextBytes = 16 << 10;
constexpr Offset mostSideBytes = 256 << 10;

Node sideNode(const Node& root, const std::string& path) {
    const Result<Node> node = nodeAt(root, path, true);
    return node ? *node : Node();
}

bool hasSmallParent(const Node& node) {
    return node && node.kind() == Node::Kind::Scalar && node.parent().size() <= mostContextBytes;
}

std::string sideText(const Node& node, const std::string& fallback) {
    if (!node)
        return fallback;
    if (mayHoldJson(node)) {
        if (const Result<JsonText> json = JsonText::parse(node.string()))
            return json->formatted();
    }
    return textForReading(node, mostSideBytes);
}

std::vector<std::string> shortLines(std::string_view text) {
    constexpr std::size_t longestLine = 400;
    std::vector<std::string> lines;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        lines.push_back(std::string(line.substr(0, longestLine)) + (line.size() > longestLine ? "…" : ""));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
    }
    return lines;
}

std::vector<SideBySide::Row> levelled(const std::vector<std::string>& left,
                                      const std::vector<std::string>& right) {
    std::vector<std::uint64_t> before(left.size());
    std::vector<std::uint64_t> after(right.size());
    std::ranges::transform(left, before.begin(), hashBytes);
    std::ranges::transform(right, after.begin(), hashBytes);
    std::vector<Gap> gaps = alignValues(before, after);
    gaps.push_back({{std::ssize(left), std::ssize(left)}, {}});

    std::vector<SideBySide::Row> rows;
    Count same = 0;
    for (const Gap& gap : gaps) {
        for (; same < gap.left.begin; ++same)
            rows.push_back({left[same], left[same]});
        same = gap.left.end;
        for (Count i = 0; i < std::max(gap.left.size(), gap.right.size()); ++i)
            rows.push_back({i < gap.left.size() ? std::optional(left[gap.left.begin + i]) : std::nullopt,
                            i < gap.right.size() ? std::optional(right[gap.right.begin + i]) : std::nullopt});
    }
    return rows;
}

/// The first changed row that has the last name in the path, or else the first changed row.
Count focusOf(const std::vector<SideBySide::Row>& rows, const std::string& path) {
    static const QRegularExpression lastName(QStringLiteral(R"(([A-Za-z_]\w*)[^A-Za-z_]*$)"));
    const std::string name = lastName.match(QString::fromStdString(path)).captured(1).toStdString();
    auto focus = std::ranges::find_if(rows, [&](const SideBySide::Row& row) {
        return row.isChanged() &&
               (row.left.value_or("") + row.right.value_or("")).find(name) != std::string::npos;
    });
    if (focus == rows.end())
        focus = std::ranges::find_if(rows, &SideBySide::Row::isChanged);
    return focus == rows.end() ? 0 : focus - rows.begin();
}

/// The first elements that differ, for tensors of numbers that agree in type and shape; otherwise none.
std::vector<SideBySide::Row> differingElements(const Node& leftNode, const Node& rightNode, Count most) {
    const auto open = [](const Node& node) {
        const Result<TensorPtr> tensor =
            node && tensorNodeOf(node) && node.hasFields() && tensorNodeOf(node).depth() == node.depth()
                ? openTensor(node, {})
                : TensorPtr();
        return tensor ? *tensor : nullptr;
    };
    const TensorPtr left = open(leftNode);
    const TensorPtr right = open(rightNode);
    std::vector<SideBySide::Row> rows;
    if (!left || !right || left->describe() != right->describe() || left->type().isString())
        return rows;
    constexpr Count block = 4096;
    const Count end = std::min(left->count(), std::max(left->distinctCount(), right->distinctCount()) + most);
    for (Count from = 0; from < end && std::ssize(rows) < most; from += block) {
        const Count size = std::min(block, end - from);
        if (left->elements(from, size) == right->elements(from, size))
            continue;
        for (Count i = from; i < from + size && std::ssize(rows) < most; ++i) {
            const auto line = [&](const Tensor& tensor) {
                return tensor.describeIndex(i).toStdString() + ": " + tensor.type().format(tensor.element(i));
            };
            if (left->element(i) != right->element(i))
                rows.push_back({line(*left), line(*right)});
        }
    }
    return rows;
}

} // namespace

SideBySide SideBySide::of(const DifferenceLine& line, const Node& leftRoot, const Node& rightRoot) {
    constexpr Count mostRowsAround = 300;
    Node left = sideNode(leftRoot, line.leftPath);
    Node right = sideNode(rightRoot, line.rightPath);
    if (std::vector<Row> elements = differingElements(left, right, mostRowsAround); !elements.empty())
        return {std::move(elements)};
    const bool isJson = left && right && mayHoldJson(left) && mayHoldJson(right);
    if (!isJson && line.kind == Difference::Kind::Added) {
        left = {};
    } else if (!isJson && line.kind == Difference::Kind::Removed) {
        right = {};
    } else if (!isJson && hasSmallParent(left) && hasSmallParent(right)) {
        left = left.parent();
        right = right.parent();
    }
    const std::vector<Row> rows =
        levelled(shortLines(sideText(left, line.before)), shortLines(sideText(right, line.after)));
    const Count focus = focusOf(rows, line.path);
    const Count first = std::max<Count>(0, focus - mostRowsAround);
    return {{rows.begin() + first, rows.begin() + std::min(std::ssize(rows), focus + mostRowsAround)},
            focus - first};
}

} // namespace pg
