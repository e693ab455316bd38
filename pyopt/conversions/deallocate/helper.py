"""The function that does at run time what a `bufferization.dealloc` of several memrefs asks."""

HELPER = """
func.func private @dealloc_helper(
    %listed: memref<?xindex>, %retained: memref<?xindex>, %conditions: memref<?xi1>,
    %to_free: memref<?xi1>, %owned: memref<?xi1>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %yes = arith.constant true
  %no = arith.constant false
  %listed_count = memref.dim %listed, %zero : memref<?xindex>
  %retained_count = memref.dim %retained, %zero : memref<?xindex>
  scf.for %j = %zero to %retained_count step %one {
    memref.store %no, %owned[%j] : memref<?xi1>
  }
  scf.for %i = %zero to %listed_count step %one {
    %address = memref.load %listed[%i] : memref<?xindex>
    %condition = memref.load %conditions[%i] : memref<?xi1>
    // Each retained memref at the same address takes over the duty.
    %is_loose = scf.for %j = %zero to %retained_count step %one iter_args(%so_far = %yes) -> i1 {
      %other = memref.load %retained[%j] : memref<?xindex>
      %is_same = arith.cmpi eq, %other, %address : index
      scf.if %is_same {
        %before = memref.load %owned[%j] : memref<?xi1>
        %after = arith.ori %before, %condition : i1
        memref.store %after, %owned[%j] : memref<?xi1>
      }
      %differs = arith.cmpi ne, %other, %address : index
      %still = arith.andi %so_far, %differs : i1
      scf.yield %still : i1
    }
    // Of several listed memrefs at one address, only the first is freed.
    %is_first = scf.for %k = %zero to %i step %one iter_args(%so_far = %is_loose) -> i1 {
      %other = memref.load %listed[%k] : memref<?xindex>
      %differs = arith.cmpi ne, %other, %address : index
      %still = arith.andi %so_far, %differs : i1
      scf.yield %still : i1
    }
    %verdict = arith.andi %is_first, %condition : i1
    memref.store %verdict, %to_free[%i] : memref<?xi1>
  }
  return
}
"""
