#include "proto/io/compression.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QtEndian>

namespace pg {

class CompressionTest : public QObject {
    Q_OBJECT

    static std::string deflated(Codec codec, std::string_view content) {
        StringSink out;
        const auto sink = deflatingSink(codec, out);
        return sink->write(content) && sink->finish() ? out.take() : "";
    }

    static std::string letters(std::size_t size) {
        QRandomGenerator random(1);
        std::string text;
        while (text.size() < size)
            text += std::string(200, static_cast<char>('a' + random.bounded(26))) +
                    std::to_string(random.generate());
        return text;
    }

    static constexpr std::array codecs{Codec::Gzip, Codec::Zlib, Codec::Zstd};

private Q_SLOTS:
    void readsWhatTheUsualToolsWrite() {
        for (const char* hex : {"1f8b0800000000000003cb48cdc9c9070086a6103605000000",
                                "789ccb48cdc9c90700062c0215", "28b52ffd045829000068656c6c6fa36d9f88"})
            QCOMPARE(*inflateFrame(Rope(test::fromHex(hex)).span()), "hello");
    }

    void joinsBlocksIntoOneStreamThatZlibReads() {
        const std::string content = letters(17 << 20);
        QByteArray sized(4, '\0');
        qToBigEndian<quint32>(content.size(), sized.data());
        QVERIFY(
            qUncompress(sized + QByteArray::fromStdString(deflated(Codec::Zlib, content))).toStdString() ==
            content);
    }

    void readsThroughConcatenatedMembers() {
        for (const Codec codec : codecs) {
            const Rope joined(deflated(codec, "one") + deflated(codec, "") + deflated(codec, "two") +
                              std::string(9, '\0'));
            QCOMPARE(*inflateFrame(joined.span()), "onetwo");
        }
    }

    void inflatesAFrameUpToTheLimit() {
        const std::string member = deflated(Codec::Zstd, std::string(10 << 20, 'f'));
        QVERIFY(*inflateFrame(Rope(member).span()) == std::string(10 << 20, 'f'));
        std::string bomb;
        for (int i = 0; i < 21; ++i)
            bomb += member;
        QCOMPARE(inflateFrame(Rope(bomb).span()).error().kind, Error::Kind::Limit);
    }

    void keepsWhatComesBeforeDamage() {
        const std::string content = letters(2 << 20);
        for (const Codec codec : codecs) {
            const std::string whole = deflated(codec, content);
            std::string corrupt = whole;
            corrupt.back() ^= 1;
            for (const auto& [bytes, end] :
                 {std::pair(whole.substr(0, whole.size() / 2), Inflation::End::Cut),
                  std::pair(corrupt, Inflation::End::Corrupt),
                  std::pair(whole + "tail", Inflation::End::Trailing)}) {
                StringSink sink;
                QCOMPARE(inflateInto(codec, bytes, sink)->end, end);
                const std::string read = sink.take();
                QVERIFY(read.size() > content.size() / 3 && content.starts_with(read));
            }
        }
    }

    void compressesAFrameLikeTheOneItReplaces() {
        for (const Codec codec : codecs) {
            const std::string frame = deflateFrame("new", Rope(deflated(codec, "old")).span());
            QCOMPARE(codecOf(frame), codec);
            QCOMPARE(*inflateFrame(Rope(frame).span()), "new");
        }
        QVERIFY(!inflateFrame(Rope(std::string("plain")).span()));
    }
};

PG_TEST_SUITE(CompressionTest)

} // namespace pg

#include "compression_test.moc"
