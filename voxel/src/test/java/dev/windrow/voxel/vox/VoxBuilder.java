package dev.windrow.voxel.vox;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;

/** Writes MagicaVoxel files for tests. */
final class VoxBuilder {
    private final ByteArrayOutputStream chunks = new ByteArrayOutputStream();

    /** Each voxel is x, y, z and a palette index. */
    VoxBuilder model(int sizeX, int sizeY, int sizeZ, int... voxels) {
        var bytes = new byte[voxels.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) voxels[i];
        }
        return chunk("SIZE", sizeX, sizeY, sizeZ).chunk("XYZI", voxels.length / 4, bytes);
    }

    VoxBuilder transform(int id, int child, int layer, Map<String, String> attributes, Map<String, String> frame) {
        return chunk("nTRN", id, attributes, child, -1, layer, 1, frame);
    }

    VoxBuilder group(int id, int... children) {
        return chunk(
                "nGRP",
                id,
                Map.of(),
                children.length,
                encode(Arrays.stream(children).boxed().toArray()));
    }

    VoxBuilder shape(int id, int model) {
        return chunk("nSHP", id, Map.of(), 1, model, Map.of());
    }

    VoxBuilder chunk(String id, Object... fields) {
        byte[] content = encode(fields);
        chunks.writeBytes(encode(id.getBytes(StandardCharsets.US_ASCII), content.length, 0, content));
        return this;
    }

    byte[] bytes(int version) {
        return encode(
                "VOX ".getBytes(StandardCharsets.US_ASCII),
                version,
                "MAIN".getBytes(StandardCharsets.US_ASCII),
                0,
                chunks.size(),
                chunks.toByteArray());
    }

    private static byte[] encode(Object... fields) {
        var out = new ByteArrayOutputStream();
        for (Object field : fields) {
            switch (field) {
                case Integer number ->
                    out.writeBytes(ByteBuffer.allocate(4)
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .putInt(number)
                            .array());
                case String text -> out.writeBytes(encode(text.length(), text.getBytes(StandardCharsets.US_ASCII)));
                case Map<?, ?> pairs -> {
                    out.writeBytes(encode(pairs.size()));
                    pairs.forEach((key, value) -> out.writeBytes(encode(key, value)));
                }
                default -> out.writeBytes((byte[]) field);
            }
        }
        return out.toByteArray();
    }
}
