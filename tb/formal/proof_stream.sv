// Both ends of a block under proof, and the assertions that every block shares.
//
// It offers any items, stalls and resets at any time. One item, of the solver's choice, is watched;
// the tags of the others say only whether they come before or after it. The harness picks any one
// part of that item, such as a stamp. What holds for any part of any item holds for all.
module proof_stream #(
  parameter int ItemBits = 1,
  parameter int ResultBits = 1,
  parameter int Patience = 1  // Cycles of a ready consumer after which something must have moved.
) (
  input  logic                  clk_i,
  output logic                  rst_no,

  output logic                  item_valid_o,
  input  logic                  item_ready_i,
  output logic [ItemBits-1:0]   item_o,
  output logic [1:0]            item_tag_o,
  input  logic                  working_i,  // A step on the offer that shows on neither link.

  input  logic                  result_valid_i,
  output logic                  result_ready_o,
  input  logic [ResultBits-1:0] result_i,
  input  logic [1:0]            result_tag_i,

  output logic [ItemBits-1:0]   watched_o,  // Constant.
  input  logic                  owed_i,     // Its part must come out.
  input  logic                  allowed_i,  // Its part may come out.

  // Of the result on offer, if that is the watched item's.
  input  logic                  holds_part_i,
  input  logic                  earlier_i,  // It belongs before the one that holds the part.
  input  logic                  correct_i   // Asked of the one that holds the part.
);
  localparam logic [1:0] Before = 2'd0, Watched = 2'd1, After = 2'd2;

  (* anyconst *) logic [ItemBits-1:0] watched;
  (* anyseq *) logic [ItemBits-1:0] any_item;
  (* anyseq *) logic any_reset, any_offer, any_pick, any_ready;

  logic started_q = 1'b0;
  logic [ItemBits-1:0] other_q;
  logic accepted, delivered;

  assign rst_no = started_q && !any_reset;
  assign watched_o = watched;
  assign item_o = item_tag_o == Watched ? watched : other_q;
  assign result_ready_o = any_ready;
  assign accepted = item_valid_o && item_ready_i;
  assign delivered = result_valid_i && result_ready_o;

  always_ff @(posedge clk_i) begin
    started_q <= 1'b1;
    if (!rst_no || !item_valid_o || item_ready_i) begin
      item_valid_o <= rst_no && any_offer;
      other_q      <= any_item;
    end
    if (!rst_no || (accepted && item_tag_o == Before)) item_tag_o <= any_pick ? Watched : Before;
    else if (accepted) item_tag_o <= After;
  end

  logic [1:0] last_tag_q;
  logic [$clog2(Patience+2)-1:0] waited_q;
  logic [ResultBits+1:0] refused_q;
  logic seen_q, stalled_q, is_watched, missing, expecting, advances;

  assign is_watched = result_valid_i && result_tag_i == Watched;
  assign missing = owed_i && !seen_q;
  assign advances = (accepted || working_i) && item_tag_o != After;
  assign expecting = item_tag_o == After ? missing : item_valid_o;

  always_ff @(posedge clk_i) begin
    seen_q    <= rst_no && (seen_q || (delivered && is_watched && holds_part_i));
    stalled_q <= rst_no && result_valid_i && !result_ready_o;
    refused_q <= {result_tag_i, result_i};

    if (!rst_no) last_tag_q <= Before;
    else if (delivered) last_tag_q <= result_tag_i;

    if (!rst_no || !expecting || delivered || advances) waited_q <= '0;
    else if (result_ready_o) waited_q <= waited_q + 1'b1;
  end

  always_comb begin
    if (rst_no) begin
      NeverHangs_A : assert (waited_q <= Patience);
      if (stalled_q) OfferStays_A : assert (result_valid_i);
      if (stalled_q) OfferIsStable_A : assert (refused_q == {result_tag_i, result_i});
      if (result_valid_i) begin
        NotBeforeItsItem_A : assert (result_tag_i <= item_tag_o);
        ItemsInOrder_A : assert (result_tag_i >= last_tag_q);
        NeverDropped_A : assert (result_tag_i != After || !missing);
      end
      if (is_watched) PartsInOrder_A : assert (!(seen_q && earlier_i));
      if (is_watched && holds_part_i) begin
        NeverRepeated_A : assert (!seen_q);
        NeverInvented_A : assert (allowed_i);
        PartIsCorrect_A : assert (correct_i);
      end
    end
  end

endmodule
