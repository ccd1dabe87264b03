#include "proto/document/lens/npy.h"

#include "proto/document/lens/byte_storage.h"

#include <QRegularExpression>
#include <QtEndian>

namespace pg {
namespace {

constexpr std::string_view npyMagic = "\x93NUMPY";

/// By ElementType::Kind.
constexpr std::string_view npyKinds = "biufcS";

const ElementType& npyTypeFor(const ElementType& type) {
    if (type.small.exponentBits > 0 && type.name != "float16")
        return *ElementType::named("float32");
    if (type.isInteger() && type.bits < 8)
        return *ElementType::named(type.kind == ElementType::Kind::Signed ? "int8" : "uint8");
    return type; // NOLINT(bugprone-return-const-ref-from-parameter): element types are static.
}

std::string npyHeader(const ElementType& type, Count width, const Dimensions& shape) {
    std::string text = "{'descr': '";
    text += width == 1 || type.isString() ? '|' : '<';
    text += npyKinds[static_cast<int>(type.kind)] + std::to_string(width) +
            "', 'fortran_order': False, 'shape': (";
    for (const Count size : shape)
        text += std::to_string(size) + ", ";
    text += "), }";
    text.append(63 - (text.size() + 10) % 64, ' ').append("\n");
    std::string header(npyMagic);
    header += {1, 0, static_cast<char>(text.size() & 0xff), static_cast<char>(text.size() >> 8)};
    return header + text;
}

std::string widened(const ElementType& from, const ElementType& to, std::string elements) {
    if (&from == &to)
        return elements;
    std::string out;
    for (std::size_t at = 0; at < elements.size(); at += from.width()) {
        const std::string_view element = std::string_view(elements).substr(at, from.width());
        out += to.fromBits(from.isInteger()
                               ? from.toBits(element)
                               : Value::ofFloat(static_cast<float>(from.approximate(element))).bits);
    }
    return out;
}

Status writeNpyStrings(const Tensor& tensor, Sink& sink, Progress& progress) {
    Count width = 1;
    for (Count i = 0; i < tensor.distinctCount(); ++i) {
        const std::string string = tensor.element(i);
        if (string.ends_with('\0'))
            return Error::refused(
                QObject::tr("String %1 ends in a zero byte, which NumPy would drop. Use CSV.")
                    .arg(tensor.describeIndex(i)));
        width = std::max<Count>(width, std::ssize(string));
    }
    PG_TRY(sink.write(npyHeader(tensor.type(), width, tensor.shape())));
    for (Count i = 0; i < tensor.count(); ++i) {
        if (progress.isCancelled())
            return Error::cancelled();
        std::string string = tensor.element(i);
        string.resize(width);
        PG_TRY(sink.write(string));
    }
    return {};
}

Status checkNpyAxes(const Dimensions& shape) {
    constexpr std::size_t mostAxes = 64;
    if (shape.size() > mostAxes)
        return Error{Error::Kind::Limit, QObject::tr("NumPy allows %1 axes at most.").arg(mostAxes)};
    return {};
}

struct NpyLayout {
    char kind = 0;
    Count width = 0; ///< In bytes.
    bool isBigEndian = false;
    bool isColumnMajor = false;
    Dimensions shape;
    Rope data;
};

Result<NpyLayout> npyLayoutOf(const Rope& file) {
    constexpr Offset longestHeader = 1 << 17;
    const std::string start = file.span().prefix(longestHeader).toString();
    if (start.size() < 12 || !start.starts_with(npyMagic))
        return Error::invalid(QObject::tr("This is not a .npy file. Write one array with numpy.save()."));
    const Offset headerEnd = start[6] == 1 ? 10 + Offset{qFromLittleEndian<quint16>(&start[8])}
                                           : 12 + Offset{qFromLittleEndian<quint32>(&start[8])};
    const QString header = QString::fromLatin1(start.data(), std::min<Offset>(headerEnd, std::ssize(start)));
    const auto descr = QRegularExpression(R"('descr': *'([<>|=])([biufcSU])(\d{1,9})')").match(header);
    const auto shape =
        QRegularExpression(R"('shape': *\(((?: *+\d{1,17}+L? *+(?:,|(?=\))))*+) *\))").match(header);
    if (!descr.hasMatch() || !shape.hasMatch() || headerEnd > file.size())
        return Error::invalid(
            QObject::tr("Only .npy arrays of plain numbers or strings can be read. Convert it "
                        "first, as with array.astype('float32')."));
    NpyLayout layout{descr.captured(2)[0].toLatin1(), descr.captured(3).toLongLong(),
                     descr.captured(1) == ">", header.contains(QRegularExpression("'fortran_order': *True"))};
    layout.width *= layout.kind == 'U' ? 4 : 1;
    for (const QString& size : shape.captured(1).remove('L').remove(' ').split(',', Qt::SkipEmptyParts))
        layout.shape.push_back(size.toLongLong());
    PG_TRY(checkNpyAxes(layout.shape));
    layout.data = file.slice({headerEnd, file.size()});
    const std::optional<Count> count = elementCount(layout.shape);
    if (!count || layout.width == 0 || layout.data.size() / layout.width != *count)
        return Error::invalid(
            QObject::tr("The .npy file's data does not fit its shape; it may be cut short."));
    return layout;
}

std::string inRowMajorOrder(const NpyLayout& layout, const std::string& data) {
    std::string out;
    const Count count = std::ssize(data) / layout.width;
    for (Count index = 0; index < count; ++index) {
        Count rest = index;
        Count stored = 0;
        for (std::size_t axis = layout.shape.size(); axis-- > 0; rest /= layout.shape[axis])
            stored = stored * layout.shape[axis] + rest % layout.shape[axis];
        out.append(data, stored * layout.width, layout.width);
    }
    return out;
}

/// Little-endian and row-major.
Rope plainNpyData(const NpyLayout& layout) {
    if (!layout.isBigEndian && !layout.isColumnMajor)
        return layout.data;
    std::string data = layout.data.toString();
    const Count unit = layout.kind == 'U' ? 4 : layout.kind == 'c' ? layout.width / 2 : layout.width;
    for (Offset at = 0; layout.isBigEndian && unit > 1 && at + unit <= std::ssize(data); at += unit)
        std::reverse(data.begin() + at, data.begin() + at + unit);
    return Rope(layout.isColumnMajor ? inRowMajorOrder(layout, data) : std::move(data));
}

TensorPtr npyStrings(const NpyLayout& layout) {
    const std::string data = plainNpyData(layout).toString();
    std::vector<std::string> strings;
    for (Offset at = 0; at + layout.width <= std::ssize(data); at += layout.width) {
        std::string string = data.substr(at, layout.width);
        if (layout.kind == 'U') {
            std::u32string characters(string.size() / 4, 0);
            qFromLittleEndian<quint32>(string.data(), std::ssize(characters), characters.data());
            string = QString::fromStdU32String(characters).toStdString();
        }
        strings.push_back(string.substr(0, string.find_last_not_of('\0') + 1));
    }
    return std::make_shared<const Tensor>(*ElementType::named("string"), layout.shape,
                                          std::make_unique<StringStorage>(std::move(strings)));
}

} // namespace

Status writeNpy(const Tensor& tensor, Sink& sink, Progress& progress) {
    PG_TRY(checkNpyAxes(tensor.shape()));
    if (tensor.type().isString())
        return writeNpyStrings(tensor, sink, progress);
    constexpr Count blockSize = 1 << 18;
    const ElementType& type = npyTypeFor(tensor.type());
    PG_TRY(sink.write(npyHeader(type, type.width(), tensor.shape())));
    progress.start(tensor.count());
    for (Count from = 0; from < tensor.count(); from += blockSize, progress.advance(blockSize)) {
        if (progress.isCancelled())
            return Error::cancelled();
        const Count count = std::min(blockSize, tensor.count() - from);
        PG_TRY(sink.write(widened(tensor.type(), type, tensor.elements(from, count))));
    }
    return {};
}

Result<TensorPtr> readNpy(const Rope& file) {
    const Result<NpyLayout> layout = npyLayoutOf(file);
    PG_TRY(layout);
    if (layout->kind == 'S' || layout->kind == 'U')
        return npyStrings(*layout);
    for (const ElementType& type : ElementType::all()) {
        if (&npyTypeFor(type) == &type && npyKinds[static_cast<int>(type.kind)] == layout->kind &&
            type.width() == layout->width)
            return tensorOfBytes(type, layout->shape, plainNpyData(*layout));
    }
    return Error::invalid(QObject::tr("Numbers of %1 bytes cannot be read.").arg(layout->width));
}

} // namespace pg
