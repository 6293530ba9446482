<?xml version="1.0" encoding="UTF-8"?>
<xml><records>
<record><ref-type name="Journal Article">17</ref-type>
<contributors><authors><author>van der Berg, Anna</author><author>Müller, Jörg</author></authors></contributors>
<titles><title><style face="normal">Tea, sleep and mood: a trial</style></title><secondary-title>Journal of Examples</secondary-title></titles>
<pages>101-109</pages><volume>12</volume><dates><year>2019</year></dates>
<abstract>Sleep was 12% longer with tea (p&lt;0.05). Mood did not change.</abstract>
<electronic-resource-num>10.5555/Tea.1</electronic-resource-num></record>
<record><ref-type name="Journal Article">17</ref-type>
<contributors><authors><author>Okafor, Ngozi</author></authors></contributors>
<titles><title><style face="normal">Café noise and recall</style></title><secondary-title>Example Letters</secondary-title></titles>
<pages>7</pages><volume>3</volume><dates><year>2021</year></dates>
<abstract>Recall fell.</abstract>
<electronic-resource-num>10.5555/noise_2</electronic-resource-num></record>
<record><ref-type name="Journal Article">17</ref-type>
<contributors><authors><author>O'Neil, Pat</author></authors></contributors>
<titles><title><style face="normal">Naps at work</style></title><secondary-title>Example Letters</secondary-title></titles>
<pages>55</pages><volume>4</volume><dates><year>2022</year></dates>
<abstract>Errors were fewer.</abstract>
<electronic-resource-num>10.5555/naps.3</electronic-resource-num></record>
</records></xml>
