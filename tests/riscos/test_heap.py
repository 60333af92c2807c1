"""A heap's index of its gaps. The recordings in conformance/riscos hold its layout."""

from riscos_rig import BUFFER, Rig, fails

from bbcbasic.riscos.heap import Heap


def fragmented(memory, gaps):
    heap = Heap(memory, BUFFER)
    heap.initialise(20_000)
    blocks = [heap.claim(4) for _ in range(2 * gaps)]
    for block in blocks[::2]:
        heap.free(block)
    return heap, blocks


def test_a_call_reads_no_more_of_a_heap_with_many_gaps():
    def words_read(gaps):
        memory, addresses = Rig().memory, []
        heap, blocks = fragmented(memory, gaps)
        read_word = memory.read_word
        memory.read_word = lambda address: addresses.append(address) or read_word(address)
        heap.claim(100)
        heap.free(blocks[-3])
        heap.free_space()
        return len(addresses)

    assert words_read(1000) == words_read(10)


def test_a_heap_can_be_put_back_as_it_was():
    memory = Rig().memory
    heap, blocks = fragmented(memory, 5)
    saved, space = memory.read(BUFFER, 200), heap.free_space()
    for _ in range(2):
        heap.free(blocks[5])
        assert heap.free_space()[1] == space[1] + 8
        memory.write(BUFFER, saved)


def test_damage_is_an_error():
    memory = Rig().memory
    heap, blocks = fragmented(memory, 5)
    with fails("Not a heap block"):
        heap.free(blocks[2])
    memory.write_word(blocks[2] - 4, -16)
    with fails("Heap corrupted"):
        heap.free(blocks[3])
    memory.write_word(BUFFER, 0)
    with fails("Bad heap descriptor"):
        heap.claim(4)
